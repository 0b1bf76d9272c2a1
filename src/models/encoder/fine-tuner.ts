import { indices, type Random, seededRandom, shuffle } from "../../data/random";
import { dropoutSource } from "../../ops/dropout";
import type { Engine } from "../../ops/engine";
import type { Learner, LearnerState, LearningJob, ModelState, Tally } from "../architecture";
import { noRoom, paddingFor } from "../network/padding";
import { RunningTally, targetsOf } from "../network/tally";
import { longestOf, passOf, stretches } from "./pass";
import type { Prepared } from "./prepare";
import { type Cut, readTexts } from "./reader";
import { rateShare, rowsInStep, trainedPart, trainingPassTokens } from "./recipe";
import type { EncoderSettings } from "./settings";
import { TunedEncoder } from "./tuned-encoder";
import { renumber, UsedWords } from "./used-words";

/** The modes "top" and "full". A step is one or more passes and an update, and reads nothing back. */
export class FineTuner implements Learner {
  readonly parameters: number;
  readonly keepsLatest: boolean;
  private readonly encoder: TunedEncoder;
  private readonly terms: ModelState["terms"];
  /** The training texts, and then the validation texts. */
  private readonly texts: Int32Array[];
  private readonly trainsWords: boolean;
  private readonly cut: Cut & { tokens: number };
  private readonly room = noRoom();
  private readonly shuffling: Random;
  private readonly tally: RunningTally;

  constructor(
    private readonly job: LearningJob<EncoderSettings>,
    private readonly engine: Engine,
    { config, state, texts, parameters }: Prepared,
  ) {
    const part = trainedPart(config, job.settings);
    const usedWords = part.embeddings ? new UsedWords(state.arrays.words, config.width, texts) : undefined;
    const batch = rowsInStep(job.settings, this.trainRows);
    const pad = paddingFor(engine, batch, longestOf(texts), this.trainRows, this.room);
    this.parameters = parameters;
    this.keepsLatest = job.settings.keep === "last";
    this.terms = state.terms;
    this.texts = usedWords?.texts ?? texts;
    this.trainsWords = part.embeddings;
    this.cut = { pad, texts: batch, tokens: trainingPassTokens(config, part) };
    this.shuffling = seededRandom(job.seed, "shuffling");
    this.tally = new RunningTally(engine);
    this.encoder = new TunedEncoder(engine, config, state.arrays, job, usedWords);
  }

  *epoch(): Iterable<number> {
    const order = this.nextOrder();
    for (let from = 0; from < order.length; from += this.cut.texts) {
      yield* this.step(order.subarray(from, from + this.cut.texts));
    }
  }

  takeTally(): Promise<Tally> {
    return this.tally.take();
  }

  validationLogits(): AsyncIterable<Float32Array> {
    return readTexts(this.engine, this.texts.slice(this.trainRows), (pass) => this.encoder.logits(pass), this.cut);
  }

  /** The rate falls by its own schedule. */
  onPlateau(): void {}

  hasConverged(): boolean {
    return false;
  }

  async snapshot(): Promise<ModelState> {
    const arrays = await this.encoder.arrays();
    this.engine.assertHealthy();
    return { terms: this.terms, arrays };
  }

  async save(): Promise<LearnerState> {
    const { arrays, numbers } = await this.encoder.optimiser.save();
    return { arrays, numbers: { ...numbers, ...this.room } };
  }

  restore(saved: LearnerState, epochs: number): void {
    this.engine.run(() => this.encoder.optimiser.restore(saved));
    const { tokens, distinct, rowsSeen } = saved.numbers;
    Object.assign(this.room, { tokens, distinct, rowsSeen });
    for (let epoch = 0; epoch < epochs; epoch++) this.nextOrder();
  }

  dispose(): void {
    this.tally.dispose();
    this.encoder.dispose();
  }

  private get trainRows(): number {
    return this.job.train.texts.length;
  }

  private nextOrder(): Int32Array {
    return shuffle(indices(this.trainRows), this.shuffling);
  }

  /** Gives the rows of each pass. */
  private *step(rows: Int32Array): Iterable<number> {
    const { job, encoder, cut } = this;
    const { steps } = encoder.optimiser;
    const allSteps = job.settings.epochs * Math.ceil(this.trainRows / cut.texts);
    const dropout = dropoutSource(job.seed, steps);
    const given = Array.from(rows, (row) => this.texts[row]);
    const { texts, distinct } = this.trainsWords ? renumber(given) : { texts: given, distinct: undefined };
    const lookUps = distinct && new Int32Array(cut.pad("distinct", distinct.length));
    lookUps?.set(distinct ?? []);
    for (const [from, to] of stretches(texts, cut)) {
      this.engine.run(() => {
        const pass = passOf(texts.slice(from, to), cut.pad, dropout);
        const targets = targetsOf(job, rows.subarray(from, to), pass.layout.texts);
        this.tally.add(encoder.learn(pass, targets, 1 / cut.texts, lookUps));
        if (to === texts.length) encoder.update(rateShare(steps, allSteps), distinct);
      });
      yield to - from;
    }
  }
}
