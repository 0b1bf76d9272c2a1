import { serializeOptions } from "../../basics/serialize-options";
import type { Catalog, Entry, Plan, ReadOptions } from "../../lab/session";
import { quoted } from "../common/format";
import { changeDataSetup } from "../state/data-actions";
import { load, loadsFinished } from "../state/loading";
import { goTo } from "../state/navigation";
import { part } from "../state/parts";
import { changeSetup, loadCatalog } from "../state/setup";
import { type LoadedData, useLab } from "../state/store";
import { differences, setUpModel } from "../train-step/recipes";
import { queued, useCompare } from "./store";

function adopt(plan: Plan, catalog: Catalog): void {
  const short = (entry: Entry): Entry => ({ ...entry, settings: differences(catalog, entry.model, entry.settings) });
  changeSetup({
    seed: plan.seed,
    backend: plan.backend,
    kernels: plan.kernels,
    testShare: plan.testShare,
    preset: null,
  });
  if (plan.kind === "run") {
    setUpModel(catalog, plan.entry.model, plan.entry.settings);
    goTo("train");
    return;
  }
  useCompare.setState({
    question: plan.kind,
    setupOpen: true,
    ...(plan.kind === "leaderboard" ? { queue: queued(plan.entries.map(short)) } : { subject: short(plan.entry) }),
    ...(plan.kind === "sweep"
      ? { sweep: { setting: plan.setting, values: plan.values.join(", ") } }
      : { repeats: plan.repeats }),
    ...(plan.kind === "learning-curve" && { shares: plan.shares }),
  });
  goTo("compare");
}

/** Other data keeps its own read options, but takes the plan's group column if it has one of that name. */
function chooseReadOptions({ read }: Plan, isSameData: boolean, { options, summary }: LoadedData): ReadOptions {
  if (isSameData) return read;
  const hasGroupColumn = summary.columns.some(({ name }) => name === read.groupColumn);
  return hasGroupColumn ? { ...options, groupColumn: read.groupColumn } : options;
}

function applyReadOptions(options: ReadOptions): Promise<void> {
  return changeDataSetup(() => ({ options }));
}

/** Sets up the run or the comparison that a settings file describes, and starts nothing. */
export function openSettings([file]: File[]): void {
  load(`Reading ${file.name}`, async () => {
    const { data } = useLab.getState();
    if (!data)
      throw new Error(`${file.name} holds settings, but no texts: open it after the data that it is for, or with it.`);
    const { plan, isSameData, warnings } = await part("compare").openPlan(file);
    adopt(plan, await loadCatalog());

    const options = chooseReadOptions(plan, isSameData, data);
    const sentences = [`The settings in ${file.name} are ready to run.`, ...warnings];
    let action: { label: string; run(): void } | undefined;
    if (serializeOptions(options) !== serializeOptions(data.options)) {
      // Loads are queued, so awaiting this one here would deadlock.
      applyReadOptions(options);
      sentences.push("The Data step’s set-up was changed to match them.");
      action = { label: "Undo that", run: () => applyReadOptions(data.options) };
    } else if (serializeOptions(plan.read) !== serializeOptions(options)) {
      action = { label: "Read the data as it was read then", run: () => applyReadOptions(plan.read) };
    }
    const { groupColumn } = plan.read;
    if (groupColumn !== undefined && options.groupColumn !== groupColumn) {
      sentences.push(`They keep rows together by ${quoted(groupColumn)}, a column that this data lacks.`);
    }
    // A load clears the notice when it starts, and leaves its own if it fails.
    loadsFinished().then(() =>
      useLab.setState(({ notice }) => ({ notice: notice ?? { tone: "info", message: sentences.join(" "), action } })),
    );
  });
}
