import { version } from "../../../package.json";
import type { Dataset, Split } from "../../data/dataset";
import { finishWithBreaths } from "../../data/steps";
import { hashDataset } from "../data-hash";
import type { Lab } from "../lab";
import { type Run, type RunControl, type RunEvent, type RunRequest, StoppedEarly } from "../run";
import type { Resumable } from "../saved/journal";
import { Board } from "./board";
import { type Outcome, outcomeInSteps } from "./outcome";
import { resolvePlan } from "./rows";
import { type Trial, trialsInSteps } from "./trials";
import type { Comparison, ComparisonEvent, ComparisonRequest, Row } from "./types";

export interface ComparisonJob extends Pick<RunRequest, "threads" | "vectorFile"> {
  control: RunControl;
  onEvent(event: ComparisonEvent): void;
  /** Gets the first run of each row that finishes on the test rows. The comparison itself keeps no model. */
  onRun?(row: number, run: Run): void;
  /** Stands before each run, and may resume it, or give its result from earlier in place of calling `train`. */
  obtain?(
    turn: { row: Row; repeat: number; dataHash: string; split: Split },
    train: Resumable,
  ): Promise<Omit<Run, "model">>;
}

/**
 * Trains a plan's rows one after another, on the same splits. A bad plan throws an `InputError` before any training; a
 * row that fails keeps its message, and Stop keeps the finished rows.
 */
export async function runComparison(
  lab: Pick<Lab, "train">,
  dataset: Dataset,
  request: ComparisonRequest,
  job: ComparisonJob,
): Promise<Comparison> {
  const { control, onEvent, threads, vectorFile } = job;
  const breathe = (): Promise<void> => control.breathe();
  const plan = { ...resolvePlan(request), dataHash: await hashDataset(dataset, breathe), labVersion: version };
  const board = new Board(plan, dataset.unseenClasses);

  async function announce(status: Comparison["status"]): Promise<Comparison> {
    const comparison = await board.view(status, breathe);
    onEvent({ type: "update", comparison });
    return comparison;
  }

  async function train(row: Row, trials: Trial[]): Promise<void> {
    const outcomes: Outcome[] = [];
    let first: Run | undefined;
    for (const [repeat, trial] of trials.entries()) {
      const request = {
        model: row.model,
        settings: row.settings,
        backend: plan.backend,
        kernels: plan.kernels,
        threads,
        vectorFile,
        ...trial,
      };
      const trainOnce: Resumable = async (resumeFrom, onSavepoint) => {
        const tell = (event: RunEvent): void => onEvent({ type: "run", row: row.id, repeat, event });
        const trained = await lab.train(dataset, { ...request, resumeFrom }, control, tell, onSavepoint);
        if (repeat === 0) first = trained;
        return trained;
      };
      const turn = { row, repeat, dataHash: plan.dataHash, split: trial.split };
      const run = await (job.obtain?.(turn, trainOnce) ?? trainOnce());
      if (run.report.backend.kernels) plan.kernels ??= run.report.backend.kernels;
      // A stopped run gives its best weights so far, which must not be ranked beside finished ones.
      if (control.stopped) return;
      outcomes.push(await finishWithBreaths(outcomeInSteps(run, dataset), breathe));
    }
    if (first && row.scoredOn === "test") job.onRun?.(row.id, first);
    board.record(row, outcomes);
  }

  async function trainAll(): Promise<void> {
    const trials = await finishWithBreaths(trialsInSteps(dataset, plan), () => control.breatheBeforeTraining());
    board.testToTrain = trials.testToTrain;
    for (const row of board.rows) {
      await control.breatheBeforeTraining();
      row.status = "running";
      try {
        if (plan.kind === "sweep" && row.scoredOn === "test") adoptChoice(row, board.reference());
        await announce("running");
        await train(row, trials.of(row));
      } catch (error) {
        if (error instanceof StoppedEarly) return;
        row.status = "failed";
        row.error = error instanceof Error ? error.message : String(error);
      }
      await announce("running");
    }
  }

  await announce("running");
  await trainAll().catch((error) => {
    if (!(error instanceof StoppedEarly)) throw error;
  });
  const unfinished = board.rows.filter(({ status }) => status === "waiting" || status === "running");
  for (const row of unfinished) row.status = "stopped";
  return announce(unfinished.length > 0 ? "stopped" : "finished");
}

function adoptChoice(row: Row, best: Row | undefined): void {
  if (!best) throw new Error("No value could be trained, so none was chosen.");
  Object.assign(row, {
    settings: best.settings,
    change: best.change,
    label: `${best.label} (chosen, on the test rows)`,
  });
}
