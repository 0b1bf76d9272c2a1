import { type Command, InvalidArgumentError, Option } from "commander";
import { settingValue } from "../basics/setting-value";
import { MAX_REPEATS } from "../lab/compare/limits";
import type { Comparison, ComparisonPlan, Plan } from "../lab/compare/types";
import { InputError } from "../lab/inspect";
import { addFormatOption, type FormatFlags, printTable, rowJson, showComparisonEvents } from "./compare-report";
import { writeModel } from "./model-file";
import { emit, jsonLine, tell } from "./terminal";
import { INTERRUPTED, untilStopped } from "./train-control";
import { addRunOptions, planParts, type RunFlags } from "./train-flags";
import { openInputs, readPlan, writePlan } from "./train-inputs";
import { wholeNumber } from "./whole-number";

interface CompareFlags extends RunFlags, FormatFlags {
  models?: string[];
  seeds?: number;
  folds?: number;
  ablate?: boolean;
  sweep?: { setting: string; values: unknown[] };
  learningCurve?: boolean;
  shares?: number[];
}

function list(text: string): string[] {
  const items = text.split(",").map((item) => item.trim());
  if (items.includes("")) throw new InvalidArgumentError("Give a list with one comma between its items.");
  return items;
}

function sweep(text: string): CompareFlags["sweep"] {
  const match = /^([^=]+)=(.+,.+)$/.exec(text);
  if (!match) throw new InvalidArgumentError("Give a setting and two or more values, such as classBalance=0,0.5,1.");
  return { setting: match[1], values: list(match[2]).map(settingValue) };
}

function shares(text: string): number[] {
  const values = list(text).map(Number);
  if (values.every((value) => value > 0 && value <= 1)) return values;
  throw new InvalidArgumentError("Give shares above 0 and up to 1, such as 0.1,0.5.");
}

async function planFromFlags(flags: CompareFlags): Promise<Plan> {
  const { checkPlan } = await import("../lab/compare");
  const { seeds = 1, folds, ablate, sweep, learningCurve, shares } = flags;
  const models = flags.models ?? (flags.model === undefined ? undefined : [flags.model]);
  const repeats = folds === undefined ? { over: "seeds", count: seeds } : { over: "folds", count: folds };
  if (!ablate && !sweep && !learningCurve) {
    if (!models && flags.preset === undefined) {
      throw new InputError("There is nothing to compare: name the models, as in --models linear,bilstm.");
    }
    const { entries, shared } = await planParts(flags, models ?? "all");
    return checkPlan({ kind: "leaderboard", entries, repeats, ...shared });
  }
  if (models && models.length > 1) {
    throw new InputError("An ablation, a sweep or a learning curve is of one model: name it with --model.");
  }
  const { entries, shared } = await planParts(flags, models ?? "one");
  const common = { entry: entries[0], ...shared };
  if (sweep) return checkPlan({ kind: "sweep", ...sweep, ...common });
  return checkPlan({ ...(ablate ? { kind: "ablation" } : { kind: "learning-curve", shares }), repeats, ...common });
}

async function planFrom(flags: CompareFlags): Promise<ComparisonPlan> {
  const plan = flags.replay === undefined ? await planFromFlags(flags) : await readPlan(flags.replay, flags);
  if (plan.kind === "run") throw new InputError(`${flags.replay} holds a single run: replay it with train.`);
  return plan;
}

/** The leader, the full model, the chosen value, or the one trained on all the rows. */
function rowToSave({ plan, rows, reference }: Comparison): Comparison["rows"][number] | undefined {
  const row = plan.kind === "sweep" ? rows.at(-1) : rows.find(({ id }) => id === reference);
  return row?.result && row;
}

async function compare(files: string[], flags: CompareFlags): Promise<void> {
  const { comparisonTable, KeptRuns, plannedRows, runComparison } = await import("../lab/compare");
  const plan = await planFrom(flags);
  const onEvent = showComparisonEvents(plannedRows(plan));
  const { dataset, read, vectorFile } = await openInputs(files, flags, plan);

  const kept = new KeptRuns();
  const onRun = flags.out === undefined ? undefined : kept.keep.bind(kept);
  const comparison = await untilStopped("the finished rows", (lab, control) =>
    runComparison(lab, dataset, { ...plan, read }, { control, onEvent, onRun, threads: flags.threads, vectorFile }),
  );
  if (!comparison.rows.some(({ result }) => result)) {
    if (comparison.status === "finished") throw new InputError(comparison.rows[0].error);
    tell("Stopped before any model had finished.");
    process.exitCode = INTERRUPTED;
    return;
  }

  for (const note of comparison.notes) tell(note);
  // Files are saved first, as a closed pipe on standard output ends the process.
  const best = rowToSave(comparison);
  try {
    if (flags.out !== undefined) {
      if (best) await writeModel(flags.out, await kept.open(best.id));
      tell(best ? `Saved “${best.label}” as ${flags.out}.` : "No model was saved, as the one to save did not finish.");
    }
    if (flags.saveSettings !== undefined) await writePlan(flags.saveSettings, comparison.plan);
  } finally {
    // A full disk need not cost the scores too.
    if (flags.json || flags.format === "csv") tell(comparison.conclusion);
    if (flags.json) emit(jsonLine(comparison.rows.map((row) => rowJson(row, comparison))));
    else await printTable(comparisonTable(comparison), flags);
  }
}

export function addCompareCommand(program: Command): void {
  const command = program
    .command("compare")
    .description("train several models on the same rows and say which gaps are real; Ctrl-C keeps the finished ones")
    .addOption(new Option("--models <ids>", "the models, as in linear,bilstm").argParser(list).conflicts("model"))
    .addOption(new Option("--seeds <number>", "repeat over this many seeds").argParser(wholeNumber(1, MAX_REPEATS)))
    .addOption(
      new Option("--folds <number>", "repeat over this many folds")
        .argParser(wholeNumber(2, MAX_REPEATS))
        .conflicts(["seeds", "test", "testShare", "validation", "splitByDate"]),
    )
    .addOption(new Option("--ablate", "change one part of a model at a time").conflicts(["sweep", "learningCurve"]))
    .addOption(
      new Option("--sweep <key=values>", "choose a setting's value on validation rows, as in classBalance=0,0.5,1")
        .argParser(sweep)
        .conflicts(["seeds", "folds", "learningCurve"]),
    )
    .option("--learning-curve", "train a model on growing shares of the training rows")
    .addOption(
      new Option("--shares <list>", "the learning curve's shares (default: 0.0625,0.125,0.25,0.5,1)")
        .argParser(shares)
        .implies({ learningCurve: true })
        .conflicts(["ablate", "sweep"]),
    );
  addRunOptions(addFormatOption(command)).action(compare);
}
