import { stemOf } from "../../basics/csv";
import { ROLES } from "../../data/dataset";
import { optionsFor } from "../../data/load-tables";
import { indices } from "../../data/random";
import type { DateOrder, ReadOptions } from "../../data/read-options";
import type { Breathe } from "../../data/steps";
import { countOf } from "../../data/wording";
import { createTableDownload, type DownloadFormat, type TableDownload } from "../../serialization/table-writer";
import { RunControl, StoppedEarly } from "../../train/control";
import { hashDataset } from "../data-hash";
import { rowsTrainedOn } from "../drift/baseline";
import { checkDrift } from "../drift/check";
import type { Drift } from "../drift/types";
import { SURE_FROM } from "../predict";
import { type Batch, type ScoringProgress, scoreBatch } from "../report/batch";
import { buildReport } from "../report/build";
import { possibleUnits } from "../report/calendar";
import { guessChoices, mayHoldLabels, type ReportChoices } from "../report/choices";
import { type KnownTexts, knownTexts } from "../report/known-texts";
import type { LabelMatching } from "../report/label-matching";
import { newTrainingRows, type TrainingData } from "../report/new-rows";
import { type CachedOutputs, OutputCache } from "../report/output-cache";
import { type Tally, tallyBatch } from "../report/tally";
import type { TrendReport, Unit } from "../report/types";
import type { SessionModel } from "./model";
import { required, type Workbench } from "./workbench";

export interface ScoringRequest {
  read: ReadOptions;
  /** The user's confidence threshold, if they have set one. */
  sureFrom?: number;
  /** From an earlier call with the same model. */
  cachedOutputs?: CachedOutputs;
}

export interface ScoredFile {
  rows: number;
  /** Rows whose text the model trained on. */
  trainedOn: number;
  /** Rows whose verdict is "unsure", and the confidence that they fall short of. */
  unsure: number;
  sureFrom: number;
  /** True if the open data is the model's own. */
  ownDataOpen: boolean;
  columns: string[];
  labelColumns: string[];
  textColumns: string[];
  /** What was repaired or left out in reading it. */
  notes: string[];
  guesses: ReportChoices;
  cachedOutputs: CachedOutputs;
}

export interface Analysis {
  report: TrendReport;
  drift: Drift;
  units: Unit[];
  dates: { order: DateOrder | null; ambiguous: boolean };
  labelMatching: LabelMatching;
  /** Rows with a true label that the model's data does not have. */
  newLabelled: number;
}

const PROGRESS_MS = 150;

/** Scores a file with the model in use, and reports on it. A call that is stopped gives null and changes nothing. */
export default class UsePart {
  private batch?: Batch;
  private tallied?: { batch: Batch; key: string; tally: Tally };
  private control?: RunControl;

  constructor(private readonly bench: Workbench) {}

  score(
    file: File,
    { read, sureFrom = SURE_FROM, cachedOutputs }: ScoringRequest,
    onProgress?: (progress: ScoringProgress) => void,
  ): Promise<ScoredFile | null> {
    const model = this.bench.model();
    return this.stoppable((breathe) =>
      model.use(async (uncached) => {
        const cache = new OutputCache(uncached, model.view.id, cachedOutputs);
        const classifier = cache.getClassifier();
        const { report } = model.view;
        const ownDataOpen = await this.isOwnDataOpen(model, breathe);
        const known = await this.knownTo(model, ownDataOpen, breathe);
        const own = ownDataOpen ? this.bench.dataset() : model.evidence?.dataset;
        // A model file from 0.2.0 has no schema, but its data may be open.
        const trainedWith = report.inputSchema ?? own?.inputSchema;
        const options = { ...optionsFor(file.name, read), trainedWith };
        let shownAt = 0;
        const batch = await scoreBatch(file, options, { classifier, report, known, sureFrom }, (progress) => {
          if (performance.now() - shownAt >= PROGRESS_MS) {
            shownAt = performance.now();
            onProgress?.(progress);
          }
          return breathe();
        });
        await breathe();
        this.batch = batch;
        return {
          ...summaryOf(batch),
          sureFrom,
          ownDataOpen,
          cachedOutputs: cache.getOutputs(),
          guesses: guessChoices(batch, read.labels ?? Object.fromEntries(trainedWith?.labelMapping ?? [])),
        };
      }),
    );
  }

  /** Every row and column of the scored file, with the predictions added. */
  exportScoredFile(format: DownloadFormat): Promise<TableDownload> {
    const { scored, file } = required(this.batch, "scored file");
    return createTableDownload(scored, format, `${stemOf(file.name)}-scored`);
  }

  analyse(choices: ReportChoices): Promise<Analysis | null> {
    const batch = required(this.batch, "scored file");
    return this.stoppable(async (breathe) => {
      const tally = await this.tally(batch, choices, breathe);
      const drift = checkDrift(batch, tally);
      const { order, ambiguous } = tally.dates;
      return {
        report: await buildReport(batch, choices, tally, drift, breathe),
        drift,
        units: possibleUnits(tally.dates),
        dates: { order, ambiguous },
        labelMatching: tally.labelMatching,
        newLabelled: tally.rows.newLabelled,
      };
    });
  }

  newRows(choices: ReportChoices, own: TrainingData | null): Promise<{ file: File; options: ReadOptions } | null> {
    const batch = required(this.batch, "scored file");
    return this.stoppable(async (breathe) =>
      newTrainingRows(batch, await this.tally(batch, choices, breathe), choices, own, breathe),
    );
  }

  stop(): void {
    this.control?.stop();
  }

  /** A newer job stops the one before. */
  private async stoppable<Result>(job: (breathe: Breathe) => Promise<Result>): Promise<Result | null> {
    this.stop();
    const control = new RunControl();
    this.control = control;
    try {
      return await this.bench.spareTime.claimFor(() => job(() => control.breatheBeforeTraining()));
    } catch (error) {
      if (error instanceof StoppedEarly) return null;
      throw error;
    }
  }

  private async tally(
    batch: Batch,
    { unit, watched, events, ...choices }: ReportChoices,
    breathe: Breathe,
  ): Promise<Tally> {
    const key = JSON.stringify(choices);
    if (this.tallied?.batch !== batch || this.tallied.key !== key) {
      this.tallied = { batch, key, tally: await tallyBatch(batch, choices, breathe) };
    }
    return this.tallied.tally;
  }

  private async isOwnDataOpen({ evidence, view }: SessionModel, breathe: Breathe): Promise<boolean> {
    if (this.bench.data?.summary.problem !== null) return false;
    const open = this.bench.dataset();
    return open === evidence?.dataset || (await hashDataset(open, breathe)) === view.report.dataHash;
  }

  /** A model from a file does not say how its data was split, so any row of that data may have been trained on. */
  private async knownTo(
    { evidence, view }: SessionModel,
    ownDataOpen: boolean,
    breathe: Breathe,
  ): Promise<KnownTexts | null> {
    if (evidence) return knownTexts(evidence.dataset, rowsTrainedOn(evidence.split), breathe, evidence.taught?.texts);
    // A student also trained on texts that its data does not have.
    if (!ownDataOpen || view.report.distilled) return null;
    const dataset = this.bench.dataset();
    const trained = indices(dataset.roles.length).filter((row) => ROLES[dataset.roles[row]] !== "test");
    return knownTexts(dataset, trained, breathe);
  }
}

function summaryOf({
  rows,
  trainedOn,
  unsure,
  table,
}: Batch): Omit<ScoredFile, "sureFrom" | "ownDataOpen" | "guesses" | "cachedOutputs"> {
  const { columns, textColumns, above, notes } = table;
  return {
    rows,
    trainedOn,
    unsure,
    columns,
    labelColumns: columns.filter(mayHoldLabels),
    textColumns,
    notes: above.length > 0 ? [`Left out ${countOf(above.length, "row")} above the table.`, ...notes] : notes,
  };
}
