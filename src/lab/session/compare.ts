import { ROLES } from "../../data/dataset";
import { InputError } from "../../data/input-error";
import { findArchitecture } from "../../models";
import { checkSettings } from "../catalog";
import {
  type Comparison,
  type ComparisonEvent,
  type ComparisonJob,
  type ComparisonRequest,
  type CrossDomain,
  comparisonTable,
  crossDomain,
  crossDomainTable,
  migratePlan,
  openOtherDomain,
  type Plan,
  planFromJson,
  plannedRows,
  planOfRun,
  planToJson,
  type Row,
  renderTable,
  replayWarnings,
  runComparison,
  type TableFormat,
} from "../compare";
import { hashDataset } from "../data-hash";
import type { DataSummary, ReadOptions } from "../inspect";
import type { RunReport } from "../run";
import { inputFilesOf } from "./data";
import type { Means } from "./library";
import { modelFileOf, namedModelFile, type Tested } from "./model";
import type { Job, JobEvent } from "./training";
import type { Workbench } from "./workbench";

/** Where the file's labels are not the model's there is no result, and the summary shows what to rename. */
export interface FileTest {
  summary: DataSummary;
  result?: CrossDomain;
  problem?: string;
}

const EXTENSIONS: Record<TableFormat, string> = { csv: "csv", markdown: "md", latex: "tex" };
const LARGEST_PLAN = 1_000_000;

/** Comparisons, their tables, and settings files. */
export default class ComparePart {
  constructor(private readonly bench: Workbench) {}

  /** The runs that it finished earlier are not trained again. */
  compare(
    { id, other }: Job,
    request: ComparisonRequest,
    means: Means,
    onEvent: (event: JobEvent<ComparisonEvent>) => void,
  ): Promise<Comparison | null> {
    const { bench } = this;
    return bench.steered(async (control) => {
      const [dataset, lab, saved] = await Promise.all([bench.datasetOf(other), bench.lab(), bench.savedWork()]);
      const journal = await saved.journal(id);
      journal.onTrouble = (message) => onEvent({ type: "unsaved", message });
      const obtain: ComparisonJob["obtain"] = async ({ row, repeat, dataHash, split }, train) => {
        const place = placeOf(row.id, repeat);
        const earlier = journal.finished(place);
        // Another version may have split the same data differently, and a paired test needs the same rows.
        const isReusable =
          earlier?.report.dataHash === dataHash &&
          ROLES.every((role) => earlier.split[role].join() === split[role].join());
        if (isReusable && isRunOf(row, earlier.report)) return earlier;
        const run = await journal.train(place, train, (event) => onEvent({ type: "run", row: row.id, repeat, event }));
        const opens = repeat === 0 && row.scoredOn === "test";
        if (!control.stopped) await journal.finish(place, run, opens ? await modelFileOf(run) : undefined);
        return run;
      };
      return runComparison(lab, dataset, request, { ...means, control, onEvent, obtain });
    });
  }

  /** The model of a row's first run. */
  async rowModel(id: string, row: number): Promise<{ file: File; tested: Tested }> {
    const journal = await (await this.bench.savedWork()).journal(id);
    const run = journal.finished(placeOf(row, 0));
    const file = run?.file && (await journal.file(run.file));
    if (!file) throw new Error("This row’s model is no longer saved: run the comparison again.");
    return { file: await namedModelFile(file, run.report.model), tested: { split: run.split, test: run.test } };
  }

  plannedRows(request: ComparisonRequest): Row[] {
    return plannedRows(request);
  }

  /** Tests the model in use on other data, which is not opened. Gives null after Stop. */
  testOnFiles(files: File[], options: ReadOptions): Promise<FileTest | null> {
    const model = this.bench.model();
    const { report } = model.view;
    const open = this.bench.data?.summary.problem === null ? this.bench.data.dataset() : undefined;
    return this.bench.steered((control) =>
      model.use(async (classifier) => {
        const breathe = (): Promise<void> => control.breatheBeforeTraining();
        const { dataset, summary } = await openOtherDomain(await inputFilesOf(files), {
          ...options,
          trainedWith: report.inputSchema,
        });
        const trainedOn =
          model.evidence?.dataset ??
          (open && (await hashDataset(open, breathe)) === report.dataHash ? open : undefined);
        try {
          return { summary, result: await crossDomain(classifier, report, dataset, { breathe, trainedOn }) };
        } catch (error) {
          if (error instanceof InputError) return { summary, problem: error.message };
          throw error;
        }
      }),
    );
  }

  tableFile(of: Comparison | CrossDomain, format: TableFormat): File {
    const [name, table] = "plan" in of ? [of.plan.kind, comparisonTable(of)] : ["cross-domain", crossDomainTable(of)];
    return new File([renderTable(table, format)], `${name}.${EXTENSIONS[format]}`);
  }

  planFile(plan: Plan): File {
    return new File([planToJson(plan)], `${plan.kind}-settings.json`);
  }

  runPlanFile(report: RunReport, testShare: number | undefined, read: ReadOptions): File {
    return this.planFile(planOfRun(report, { testShare }, read));
  }

  /**
   * `isSameData` is true if the open files, read with `plan.read`, are the data that the plan was saved with. The warnings
   * say why running it may give other numbers.
   */
  async openPlan(file: File): Promise<{ plan: Plan; isSameData: boolean; warnings: string[] }> {
    if (file.size > LARGEST_PLAN) {
      throw new InputError(`${file.name} is too large to be settings: give a settings file that the lab wrote.`);
    }
    const stored = planFromJson(await file.text());
    const plan = this.bench.data ? await migratePlan(stored, this.bench.data.files) : stored;
    for (const entry of "entries" in plan ? plan.entries : [plan.entry]) {
      checkSettings(entry.model, entry.settings);
      entry.model = findArchitecture(entry.model).id;
    }
    const replayed = await this.bench.data
      ?.reread(plan.read)
      .then((data) => data.dataset())
      .catch((error) => (error instanceof InputError ? undefined : Promise.reject(error)));
    const isSameData = replayed !== undefined && (await hashDataset(replayed, async () => {})) === plan.dataHash;
    return { plan, isSameData, warnings: await replayWarnings(plan, isSameData ? replayed : this.bench.dataset()) };
  }
}

function placeOf(row: number, repeat: number): string {
  return `${row} ${repeat}`;
}

/** A sweep's last row can turn out to be another value than it was. */
function isRunOf({ settings }: Row, report: RunReport): boolean {
  return Object.entries(settings).every(
    ([key, value]) => JSON.stringify(value) === JSON.stringify(report.settings[key]),
  );
}
