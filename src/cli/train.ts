import type { Command } from "commander";
import type { Plan } from "../lab/compare/types";
import { InputError } from "../lab/inspect";
import { writeModel } from "./model-file";
import { emit, jsonLine, print, tell } from "./terminal";
import { INTERRUPTED, untilStopped } from "./train-control";
import { addRunOptions, planParts, type RunFlags } from "./train-flags";
import { openInputs, readPlan, writePlan } from "./train-inputs";
import { showEvent } from "./train-progress";
import { reportJson, reportLines } from "./train-report";

async function planFrom(flags: RunFlags): Promise<Plan> {
  if (flags.replay !== undefined) return readPlan(flags.replay, flags);
  const { checkPlan } = await import("../lab/compare/plan");
  const { entries, shared } = await planParts(flags, flags.model === undefined ? "one" : [flags.model]);
  return checkPlan({ kind: "run", entry: entries[0], ...shared });
}

async function train(files: string[], flags: RunFlags): Promise<void> {
  const [{ cautionsOn }, { planOfRun }, { StoppedEarly }] = await Promise.all([
    import("../lab/compare/notes"),
    import("../lab/compare/plan"),
    import("../lab/run"),
  ]);
  const plan = await planFrom(flags);
  if (plan.kind !== "run") throw new InputError(`${flags.replay} holds a comparison: replay it with compare.`);
  const { dataset, read, vectorFile } = await openInputs(files, flags, plan);

  const { entry, seed, backend, kernels, testShare } = plan;
  const request = { ...entry, seed, backend, kernels, testShare, threads: flags.threads, vectorFile };
  const run = await untilStopped("the best weights so far", (lab, control) =>
    lab.train(dataset, request, control, showEvent),
  ).catch((error) => (error instanceof StoppedEarly ? undefined : Promise.reject(error)));
  if (!run) {
    tell("Stopped before training began, so there is no model.");
    process.exitCode = INTERRUPTED;
    return;
  }

  for (const caution of cautionsOn(run.report, dataset.unseenClasses)) tell(caution);
  // Files are saved first, as a closed pipe on standard output ends the process.
  try {
    if (flags.out !== undefined) {
      await writeModel(flags.out, run);
      tell(`Saved the model as ${flags.out}.`);
    }
    if (flags.saveSettings !== undefined) await writePlan(flags.saveSettings, planOfRun(run.report, request, read));
  } finally {
    // A full disk need not cost the scores too.
    if (flags.json) emit(jsonLine(reportJson(run.report)));
    else print(reportLines(run.report));
  }
}

export function addTrainCommand(program: Command): void {
  const command = program
    .command("train")
    .description("train a model and score it on held-out rows; Ctrl-C stops and keeps the best weights");
  addRunOptions(command).action(train);
}
