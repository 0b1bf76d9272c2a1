import { InputError } from "../data/input-error";
import { fitTemperature } from "../evaluate/calibration";
import type { Evaluation } from "../evaluate/evaluation";
import type { Blend, LoopSettings, Member, Weighed } from "../models/architecture";
import { fitMix, type Mix, mixLogits } from "../models/auto/mix";
import { joinStates } from "../models/auto/scorer";
import { OutOfMemory } from "../ops/failures";
import { Budget } from "./budget";
import { StoppedEarly } from "./control";
import { fitArchitecture, planJob, type Training } from "./fit";
import type { CurvePoint, TrainingEvent, TrainingSummary } from "./progress";
import type { BlendSavepoint, Fit, FitSavepoint, TrainingSavepoint } from "./savepoint";

/** How many validation rows' worth of evidence it takes, roughly, to move a member's weight and a class's bias. */
const STIFFNESS = { weights: 30, biases: 10 };

type Trained = BlendSavepoint["trained"][number];

export interface BlendTraining extends Training {
  /** Tests the first member as soon as it is trained, unless it is all there will be. Its time is not counted. */
  testFirstMember(member: Member, fit: Weighed): Promise<Evaluation | undefined>;
  onInterim(model: string, evaluation: Evaluation): void;
  resumeFrom?: TrainingSavepoint;
  onSavepoint?(savepoint: TrainingSavepoint): void;
}

/** One run of a blend: its members in turn, each kept if it gets far enough, and then their weights. */
class BlendRun {
  private readonly budget: Budget;
  private readonly targetWeights: Float32Array;
  private readonly members: Member[];
  private readonly trained: Trained[];
  private readonly notices: string[];
  /** How many stages are over: each member's training, and then its refinement. */
  private stages: number;
  /** The progress of the member that was training when the run was saved. */
  private unfinished?: FitSavepoint;
  private interim?: Evaluation;
  private cutShort?: "user" | "budget";

  constructor(
    blend: Blend,
    settings: LoopSettings,
    private readonly training: BlendTraining,
  ) {
    const saved = training.resumeFrom?.blend;
    this.members = blend.members(settings);
    this.trained = [...(saved?.trained ?? [])];
    this.notices = [...(saved?.notices ?? [])];
    this.stages = saved?.stages ?? 0;
    this.interim = saved?.interim;
    this.unfinished = training.resumeFrom?.fit;
    this.budget = new Budget(training.control, blend.budgetSeconds(settings));
    this.budget.usedSeconds = saved?.seconds ?? 0;
    this.targetWeights = planJob(training.material, settings, training.control).classWeights;
  }

  async fit(): Promise<Fit> {
    const { members, budget, training } = this;
    if (this.stages > 0) training.onEvent({ type: "curve", curve: this.curve() });
    await this.stage(0, () => this.train(0));
    if (!budget.stopped && (members[0].refinement || members.length > 1)) {
      await budget.excusing(async () => {
        this.interim ??= await training.testFirstMember(members[0], this.trained[0]);
        if (this.interim) training.onInterim(members[0].architecture.id, this.interim);
      });
    }
    for (let place = 0; place < members.length; place++) {
      if (place > 0) await this.stage(2 * place, () => this.trainIfPossible(place));
      if (members[place].refinement) await this.stage(2 * place + 1, () => this.refine(place));
    }
    return this.combine();
  }

  /** Skips work that a savepoint holds. */
  private async stage(number: number, work: () => Promise<void>): Promise<void> {
    if (number < this.stages) return;
    // Rebuilding an unfinished member is work that the budget has paid for once.
    if (number > 0 && !this.unfinished) this.budget.bind();
    await work();
    this.budget.bind();
    this.stages = number + 1;
    this.unfinished = undefined;
    this.save();
  }

  /** What a Stop or the budget cut short is no point to go on from. */
  private save(fit?: FitSavepoint): void {
    if (this.budget.stopped) return;
    const { stages, trained, notices, budget, interim } = this;
    const blend = { stages, trained: [...trained], notices: [...notices], interim, seconds: budget.usedSeconds };
    this.training.onSavepoint?.({ blend, fit });
  }

  private curve(): CurvePoint[] {
    return this.trained.flatMap((fit) => fit.summary.curve);
  }

  private tell(message: string): void {
    this.notices.push(message);
    this.training.onEvent({ type: "notice", message });
  }

  /** The user knows of their own Stop, and is told of the budget's. */
  private noteCut(consequence: string): void {
    this.cutShort ??= this.training.control.stopped ? "user" : "budget";
    if (this.cutShort === "user") return;
    this.tell(`${consequence}, as the time budget of ${this.budget.seconds} s ran out.`);
  }

  /** Work that the blend can do without. */
  private async attempt(subject: string, work: () => Promise<void>): Promise<void> {
    try {
      await this.budget.breatheBeforeTraining();
      await work();
    } catch (error) {
      // A wrong file or setting is for the user to put right, not for the blend to pass over.
      if (error instanceof InputError && !(error instanceof OutOfMemory)) throw error;
      if (error instanceof StoppedEarly) this.noteCut(`${subject} was left out`);
      else this.tell(`${subject} was left out, as it failed. ${error instanceof Error ? error.message : error}`);
    }
  }

  private async trainIfPossible(place: number): Promise<void> {
    const { architecture, leastValidationRows } = this.members[place];
    const subject = `The ${architecture.name}`;
    if (this.training.material.validation.texts.length < leastValidationRows) {
      this.tell(`${subject} was left out: it takes ${leastValidationRows} validation rows to weigh it.`);
    } else {
      await this.attempt(subject, () => this.train(place));
    }
  }

  private async train(place: number): Promise<void> {
    const { budget, training } = this;
    const { architecture, settings } = this.members[place];
    const { name } = architecture;
    const named = (point: CurvePoint): CurvePoint => ({ member: name, ...point });
    const usedAtStart = budget.usedSeconds;
    const onEvent = (event: TrainingEvent): void => {
      if (event.type === "progress") {
        const { progress } = event;
        if (progress.point.epoch >= 1) budget.bind();
        training.onEvent({ ...event, progress: { ...progress, point: named(progress.point) } });
      } else if (event.type === "curve") {
        if (this.unfinished) budget.usedSeconds = usedAtStart;
        this.unfinished = undefined;
        training.onEvent({ ...event, curve: [...this.curve(), ...event.curve.map(named)] });
      } else {
        training.onEvent("message" in event ? { ...event, message: `${name}: ${event.message}` } : event);
      }
    };
    const fit = await fitArchitecture(
      architecture,
      settings,
      { ...training, control: budget, onEvent },
      {
        dispensable: place > 0,
        resumeFrom: this.unfinished,
        onSavepoint: training.onSavepoint && ((savepoint) => this.save(savepoint)),
      },
    );
    this.notices.push(...(fit.summary.notices ?? []).map((message) => `${name}: ${message}`));
    if (fit.summary.endedBy === "user") this.noteCut(`The ${name} ended early`);
    this.trained.push({
      ...fit,
      place,
      classBalance: settings.classBalance,
      summary: { ...fit.summary, curve: fit.summary.curve.map(named) },
    });
  }

  private async refine(place: number): Promise<void> {
    const { refinement, settings, architecture } = this.members[place];
    const last = this.trained.length - 1;
    if (!refinement || this.trained[last].place !== place) return;
    const { material, chooseEngine, onEvent } = this.training;
    await this.attempt(refinement.title, async () => {
      const job = planJob(material, settings, this.budget);
      const { engine, release } = await chooseEngine(architecture, job);
      const refined = await refinement
        .run({
          ...job,
          engine,
          validationLabels: material.validation.labels,
          targetWeights: this.targetWeights,
          onProgress: (share) =>
            onEvent({
              type: "phase",
              message: `${architecture.name}: ${refinement.title}, ${Math.round(100 * share)}%`,
            }),
        })
        .finally(release);
      this.trained[last] = { ...this.trained[last], ...refined, classBalance: undefined };
    });
  }

  /** Each member is first calibrated alone, so that its weight is its say. A lone member stays just as it is. */
  private async weigh(): Promise<{ mix: Mix; shares: number[] }> {
    const { trained } = this;
    const { material, control, onEvent } = this.training;
    const { classes, validation } = material;
    if (trained.length === 1) return { mix: { weights: [1], biases: new Array(classes).fill(0) }, shares: [1] };
    onEvent({ type: "phase", message: "Blending" });
    const temperatures = trained.map((fit) => fitTemperature(fit.validationLogits, validation.labels, classes));
    const { weights, biases } = await fitMix({
      logits: trained.map((fit, m) => fit.validationLogits.map((logit) => logit / temperatures[m])),
      labels: validation.labels,
      classWeights: this.targetWeights,
      expected: sharesOf(trained.map(({ place }) => this.members[place].trust)),
      stiffness: STIFFNESS,
      breathe: () => control.breathe(),
    });
    return {
      mix: { weights: weights.map((weight, m) => weight / temperatures[m]), biases },
      shares: sharesOf(weights),
    };
  }

  private async combine(): Promise<Fit> {
    const { trained } = this;
    const { mix, shares } = await this.weigh();
    const last = trained[trained.length - 1];
    const summary: TrainingSummary = {
      ...last.summary,
      curve: this.curve(),
      endedBy: this.cutShort ?? last.summary.endedBy,
      members: trained.map(({ place, summary: { bestEpoch } }, m) => ({
        name: this.members[place].architecture.name,
        share: shares[m],
        bestEpoch,
      })),
      notices: this.notices,
    };
    return {
      state: joinStates(
        trained.map(({ place, state }) => ({ id: this.members[place].architecture.id, state })),
        mix,
      ),
      validationLogits: mixLogits(
        mix,
        trained.map((fit) => fit.validationLogits),
      ),
      parameters: trained.reduce((sum, fit) => sum + fit.parameters, 0),
      backend: last.backend,
      classBalance: trained.length === 1 ? last.classBalance : undefined,
      summary,
    };
  }
}

function sharesOf(amounts: number[]): number[] {
  const total = amounts.reduce((sum, amount) => sum + amount, 0);
  return amounts.map((amount) => (total > 0 ? amount / total : 1 / amounts.length));
}

export function fitBlend(blend: Blend, settings: LoopSettings, training: BlendTraining): Promise<Fit> {
  return new BlendRun(blend, settings, training).fit();
}
