import type { Architecture, LabelledTexts, LearningJob, LoopSettings } from "../models/architecture";
import type { Engine } from "../ops/engine";
import { EngineFailure, OutOfMemory } from "../ops/failures";
import { BACKEND_TITLES, type BackendChoice } from "./choose-backend";
import { classWeights, countClasses } from "./class-weights";
import { type Pace, StoppedEarly } from "./control";
import { trainLoop } from "./loop";
import type { TrainingEvent } from "./progress";
import type { Fit, FitSavepoint, LoopSavepoint } from "./savepoint";

/** What a learner is given, all but the engine. */
export type PlannedJob = Omit<LearningJob<LoopSettings>, "engine">;

/** What there is to learn from. The test rows are not among it. */
export interface Material extends Omit<PlannedJob, "settings" | "validationTexts" | "classWeights" | "breathe"> {
  classes: number;
  validation: LabelledTexts;
}

export interface ChosenEngine {
  engine(): Promise<Engine>;
  choice: BackendChoice;
  /** Lets go of the engine. One that failed or ran out of memory is not used again. */
  release(failed?: boolean): void;
}

/** Where a run that is under way goes on: on the back end that it had, or else on one that cannot break down. */
export type Continuation = { on: BackendChoice } | { after: "gpu" | "threads" };

export interface Training {
  material: Material;
  control: Pace;
  chooseEngine(architecture: Architecture, job: PlannedJob, continuation?: Continuation): Promise<ChosenEngine>;
  onEvent(event: TrainingEvent): void;
}

export interface FitOptions {
  /** True if there is a model without this one. */
  dispensable?: boolean;
  resumeFrom?: FitSavepoint;
  onSavepoint?(savepoint: FitSavepoint): void;
}

export function planJob(material: Material, settings: LoopSettings, control: Pace): PlannedJob {
  const { classes, validation, ...given } = material;
  return {
    ...given,
    settings,
    validationTexts: validation.texts,
    classWeights: classWeights(countClasses(material.train.labels, classes), settings.classBalance),
    breathe: () => control.breatheBeforeTraining(),
  };
}

/** One architecture's training, which outlives the back end that it starts on. */
class Fitting {
  private readonly job: PlannedJob;
  private readonly notices: string[];
  private latest?: FitSavepoint;
  private onGpu = false;

  constructor(
    private readonly architecture: Architecture,
    settings: LoopSettings,
    private readonly training: Training,
    private readonly options: FitOptions,
  ) {
    this.job = planJob(training.material, settings, training.control);
    this.latest = options.resumeFrom;
    this.notices = [...(options.resumeFrom?.notices ?? [])];
  }

  async run(): Promise<Fit> {
    const fit = await this.persevere(this.latest && { on: this.latest.backend });
    const { endedBy, bestEpoch } = fit.summary;
    if (endedBy === "divergence") {
      this.tell(
        `The loss grew without bound, so training ended and kept the best weights, from epoch ${+bestEpoch.toFixed(2)}. ` +
          "A lower learning rate may do better.",
      );
    }
    return this.notices.length > 0 ? { ...fit, summary: { ...fit.summary, notices: this.notices } } : fit;
  }

  /** A GPU can give way to the CPU, and the CPU's threads to one thread, which has no helper to lose. */
  private async persevere(continuation?: Continuation): Promise<Fit> {
    try {
      return await this.attempt(continuation);
    } catch (error) {
      const { latest, onGpu } = this;
      if (error instanceof StoppedEarly && latest?.best) return stoppedAt(latest, latest.best);
      if (!(error instanceof EngineFailure || (onGpu && error instanceof OutOfMemory))) throw error;
      const cause =
        error instanceof OutOfMemory ? "The graphics card has too little memory for this model." : error.message;
      const where = onGpu ? "on the CPU" : "on one thread";
      this.tell(
        `${cause} Training ${latest ? `went on ${where} from the end of epoch ${latest.epochs}` : `began again ${where}`}.`,
      );
      return this.persevere({ after: onGpu ? "gpu" : "threads" });
    }
  }

  private async attempt(continuation?: Continuation): Promise<Fit> {
    const { chooseEngine, onEvent } = this.training;
    onEvent({ type: "phase", message: "Getting the model ready" });
    this.onGpu = false;
    const { engine, choice, release } = await chooseEngine(this.architecture, this.job, continuation);
    this.onGpu = choice.name !== "cpu";
    if (continuation && "on" in continuation && continuation.on.name !== choice.name) {
      this.tell(`${BACKEND_TITLES[continuation.on.name]} cannot be used now, so training went on on the CPU.`);
    }
    try {
      onEvent({ type: "backend", choice });
      const fit = await this.learn(engine, choice, continuation !== undefined);
      release();
      return fit;
    } catch (error) {
      release(!(error instanceof StoppedEarly));
      throw error;
    }
  }

  private async learn(engine: ChosenEngine["engine"], backend: BackendChoice, goesOn: boolean): Promise<Fit> {
    const { job, options } = this;
    const { material, control, onEvent } = this.training;
    const onPhase = (message: string): void => onEvent({ type: "phase", message });
    const learner = await this.architecture.createLearner({ ...job, engine, onPhase });
    const keep = (savepoint: LoopSavepoint): void => {
      this.latest = { ...savepoint, parameters: learner.parameters, backend, notices: [...this.notices] };
      options.onSavepoint?.(this.latest);
    };
    try {
      if (goesOn) onEvent({ type: "curve", curve: this.latest?.meter.curve ?? [] });
      onPhase("Training");
      const result = await trainLoop({
        learner,
        settings: job.settings,
        trainRows: job.train.texts.length,
        validationLabels: material.validation.labels,
        classWeights: job.classWeights,
        control,
        dispensable: options.dispensable,
        resumeFrom: this.latest,
        onProgress: (progress) => onEvent({ type: "progress", progress }),
        // A GPU can be taken away at any time, so there the run itself needs savepoints.
        onSavepoint: options.onSavepoint || this.onGpu ? keep : undefined,
      });
      return { ...result, parameters: learner.parameters, backend };
    } finally {
      learner.dispose();
    }
  }

  private tell(message: string): void {
    this.notices.push(message);
    this.training.onEvent({ type: "notice", message });
  }
}

/** Stop came while the model was being rebuilt, and still keeps the best weights. */
function stoppedAt(
  { parameters, backend, meter, schedule }: FitSavepoint,
  best: Pick<Fit, "state" | "validationLogits">,
): Fit {
  const { curve, rows, seconds } = meter;
  const bestEpoch = schedule.bestEpoch ?? 0;
  return {
    ...best,
    parameters,
    backend,
    summary: { curve, bestEpoch, rowsPerSecond: rows / seconds, endedBy: "user" },
  };
}

/** Chooses a back end and trains one learner, from the last savepoint on another back end if that one breaks down. */
export function fitArchitecture(
  architecture: Architecture,
  settings: LoopSettings,
  training: Training,
  options: FitOptions = {},
): Promise<Fit> {
  return new Fitting(architecture, settings, training, options).run();
}
