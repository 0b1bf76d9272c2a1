import { InputError } from "../data/input-error";
import { tallyLogits } from "../evaluate/calibration";
import {
  type Learner,
  type LoopSettings,
  type ModelState,
  VALIDATIONS_AN_EPOCH,
  type Weighed,
} from "../models/architecture";
import type { Pace } from "./control";
import { Meter } from "./meter";
import type { CurvePoint, Progress, TrainingSummary } from "./progress";
import type { LoopSavepoint } from "./savepoint";
import { Schedule } from "./schedule";

export interface LoopJob {
  learner: Learner;
  settings: LoopSettings;
  trainRows: number;
  validationLabels: Int32Array;
  classWeights: Float32Array;
  control: Pace;
  /** True if there is a model without this one: Stop then waits for no first validation, and throws `StoppedEarly`. */
  dispensable?: boolean;
  resumeFrom?: LoopSavepoint;
  onProgress(progress: Progress): void;
  /** Without this, nothing is copied between epochs. */
  onSavepoint?(savepoint: LoopSavepoint): void;
}

type Ending = TrainingSummary["endedBy"];

/** A word that no validation row has can be ruined without the loss showing it. */
function hasFiniteWeights({ arrays }: ModelState): boolean {
  for (const array of Object.values(arrays)) {
    for (let i = 0; i < array.length; i++) if (!Number.isFinite(array[i])) return false;
  }
  return true;
}

class Loop {
  private readonly meter: Meter;
  private readonly schedule: Schedule;
  private readonly started: number;
  private best?: Weighed;

  constructor(private readonly job: LoopJob) {
    const { learner, control, resumeFrom } = job;
    if (resumeFrom) learner.restore?.(resumeFrom.learner, resumeFrom.epochs);
    this.meter = new Meter(learner, job.trainRows, () => control.now(), resumeFrom?.meter);
    this.schedule = new Schedule(job.settings, resumeFrom?.schedule);
    this.started = control.now() - 1000 * (resumeFrom?.seconds ?? 0);
    this.best = resumeFrom?.best;
  }

  async run(): Promise<Weighed & { summary: TrainingSummary }> {
    const endedBy = await this.runEpochs();
    const { best, meter } = this;
    const { bestEpoch } = this.schedule.standing;
    if (!best && endedBy === "divergence") {
      throw new InputError("The loss grew without bound: train with a lower learning rate.");
    }
    if (!best) await this.job.control.breatheBeforeTraining();
    if (!best || bestEpoch === null) throw new Error("Training ended without a validation.");
    return { ...best, summary: { curve: meter.curve, bestEpoch, rowsPerSecond: meter.rowsPerSecond, endedBy } };
  }

  private get canEnd(): boolean {
    return this.best !== undefined || this.job.dispensable === true;
  }

  private get seconds(): number {
    return (this.job.control.now() - this.started) / 1000;
  }

  private async runEpochs(): Promise<Ending> {
    const { learner, settings, resumeFrom } = this.job;
    for (let epoch = (resumeFrom?.epochs ?? 0) + 1; epoch <= settings.epochs; epoch++) {
      const ending = await this.runEpoch();
      if (ending) return ending;
      if (learner.hasConverged()) return "convergence";
      if (epoch < settings.epochs) await this.save(epoch);
    }
    return "epochs";
  }

  private async runEpoch(): Promise<Ending | undefined> {
    const { meter } = this;
    const { learner, trainRows, control } = this.job;
    const stageOf = (rows: number): number => Math.floor((rows * VALIDATIONS_AN_EPOCH) / trainRows);
    let done = 0;
    for (const rows of learner.epoch()) {
      meter.count(rows);
      done += rows;
      await control.breathe();
      if (control.stopped && this.canEnd) return "user";
      const validationDue = control.stopped || stageOf(done) > stageOf(done - rows);
      const rowsToValidation = ((stageOf(done) + 1) * trainRows) / VALIDATIONS_AN_EPOCH - done;
      if (!validationDue && !meter.isPointDue(rowsToValidation)) continue;
      const point = await meter.takePoint();
      if (!point) return "divergence";
      const ending = validationDue ? await this.validate(point) : undefined;
      this.report(point);
      if (control.stopped && this.canEnd) return "user";
      if (ending) return ending;
    }
  }

  /** Adds the validation scores to the point, and says why to end, if it is time to. */
  private async validate(point: CurvePoint): Promise<Ending | undefined> {
    const { learner, validationLabels, classWeights } = this.job;
    const logits = await this.validationLogits();
    if (!logits) return "user";
    const { loss, correct } = tallyLogits(logits, validationLabels, classWeights);
    if (!Number.isFinite(loss)) return "divergence";
    point.validationLoss = loss / validationLabels.length;
    point.validationAccuracy = correct / validationLabels.length;
    if (learner.keepsLatest || this.schedule.isBest(point.validationLoss)) {
      const state = await learner.snapshot();
      if (!hasFiniteWeights(state)) return "divergence";
      this.best = { state, validationLogits: logits };
      this.schedule.recordBest(point.epoch, point.validationLoss);
    } else {
      const verdict = this.schedule.recordStall(point.epoch);
      if (verdict === "give up") return "patience";
      if (verdict === "slow down") learner.onPlateau();
    }
    this.meter.restartClock();
  }

  /** Gives nothing if Stop came in between and training can end without them. */
  private async validationLogits(): Promise<Float32Array | undefined> {
    const { learner, validationLabels, classWeights, control } = this.job;
    const logits = new Float32Array(validationLabels.length * classWeights.length);
    let filled = 0;
    for await (const part of learner.validationLogits()) {
      logits.set(part, filled);
      filled += part.length;
      await control.breathe();
      if (control.stopped && this.canEnd) return undefined;
    }
    return logits;
  }

  private report(point: CurvePoint): void {
    const { schedule } = this;
    this.job.onProgress({
      point,
      maxEpochs: this.job.settings.epochs,
      rowsPerSecond: this.meter.rowsPerSecond,
      secondsLeft: (Math.max(0, schedule.lastEpoch - point.epoch) * this.seconds) / point.epoch,
      bestEpoch: schedule.standing.bestEpoch,
    });
  }

  private async save(epochs: number): Promise<void> {
    const { learner, onSavepoint } = this.job;
    if (!onSavepoint || !learner.save) return;
    const { meter, schedule, best, seconds } = this;
    onSavepoint({
      epochs,
      seconds,
      learner: await learner.save(),
      schedule: schedule.standing,
      meter: meter.reckoning(),
      best,
    });
    meter.restartClock();
  }
}

/** Trains until the schedule or the user ends it, and gives the weights that did best on the validation rows. */
export async function trainLoop(job: LoopJob): Promise<Weighed & { summary: TrainingSummary }> {
  return new Loop(job).run();
}
