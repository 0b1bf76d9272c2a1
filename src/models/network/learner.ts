import * as tf from "@tensorflow/tfjs-core";
import { indices, type Random, seededRandom, shuffle } from "../../data/random";
import { runBatches } from "../../inference/batching";
import { dropoutSource } from "../../ops/dropout";
import { embed } from "../../ops/embed";
import type { Engine } from "../../ops/engine";
import { sigmoidLoss } from "../../ops/sigmoid-loss";
import { softmaxLoss } from "../../ops/softmax-loss";
import type { Learner, LearnerState, LearningJob, ModelState, Tally } from "../architecture";
import { type Batch, Batcher, BLOCK_TEXTS, type EncodedTexts, inRowOrder } from "./batch";
import type { Encoder, Network, NetworkSettings, Weights } from "./network";
import { Optimiser } from "./optimiser";
import { noRoom, paddingFor } from "./padding";
import { RunningTally, readAndFree, readTensors, targetsOf } from "./tally";

async function encodeAll(encoder: Encoder, texts: string[], breathe: () => Promise<void>): Promise<EncodedTexts[]> {
  const blocks: EncodedTexts[] = [];
  for (let from = 0; from < texts.length; from += BLOCK_TEXTS) {
    blocks.push(encoder.encode(texts.slice(from, from + BLOCK_TEXTS)));
    await breathe();
  }
  return blocks;
}

function longestText(blocks: EncodedTexts[]): number {
  let longest = 0;
  for (const { offsets } of blocks) {
    for (let text = 1; text < offsets.length; text++) longest = Math.max(longest, offsets[text] - offsets[text - 1]);
  }
  return longest;
}

/** Trains any network: a step is batch, loss, gradients, update, and reads nothing back. */
export class NetworkLearner<Settings extends NetworkSettings> implements Learner {
  readonly parameters: number;
  private readonly shuffling: Random;
  private readonly batcher: Batcher;
  private readonly room = noRoom();
  private readonly tally: RunningTally;

  private constructor(
    private readonly network: Network<Settings>,
    private readonly job: LearningJob<Settings>,
    private readonly engine: Engine,
    private readonly inputState: ModelState,
    private readonly encoded: Record<"train" | "validation", EncodedTexts[]>,
    private readonly optimiser: Optimiser,
  ) {
    this.parameters = Object.values(optimiser.weights).reduce((sum, { size }) => sum + size, 0);
    this.shuffling = seededRandom(job.seed, "shuffling");
    this.tally = new RunningTally(engine);
    const longest = longestText([...encoded.train, ...encoded.validation]);
    const padding = paddingFor(engine, job.settings.batchSize, longest, job.train.texts.length, this.room);
    this.batcher = new Batcher(optimiser.weights.table.shape[0], padding);
  }

  static async create<Settings extends NetworkSettings>(
    network: Network<Settings>,
    job: LearningJob<Settings>,
  ): Promise<Learner> {
    const { seed } = job;
    const engine = await job.engine();
    const { state, table } = await network.input.fit(job, seededRandom(seed, "table"));
    const settings = network.input.settle?.(state, job.settings) ?? job.settings;
    const encoder = network.input.open(state, settings);
    const train = await encodeAll(encoder, job.train.texts, job.breathe);
    const validation = await encodeAll(encoder, job.validationTexts, job.breathe);
    const plans = Object.entries(network.weights(settings, job.classWeights.length));
    const initial = Object.fromEntries([
      ["table", { shape: encoder.tableShape, values: table }],
      ...plans.map(([name, plan]) => [name, { shape: plan.shape, values: plan.initial(seededRandom(seed, name)) }]),
    ]);
    const optimiser = engine.run(() => new Optimiser(initial, settings.learningRate));
    return new NetworkLearner(network, { ...job, settings }, engine, state, { train, validation }, optimiser);
  }

  *epoch(): Iterable<number> {
    for (const rows of this.batches(this.nextOrder())) {
      this.engine.run(() => this.step(rows));
      yield rows.length;
    }
  }

  takeTally(): Promise<Tally> {
    return this.tally.take();
  }

  async *validationLogits(): AsyncIterable<Float32Array> {
    const { validationTexts, classWeights, settings } = this.job;
    const batches = runBatches(indices(validationTexts.length), {
      backend: this.engine.name,
      countTokens: () => 0,
      getLimits: () => ({ tokens: 0, texts: settings.batchSize }),
      forward: async (rows) => {
        const { logits, order } = this.engine.run(() => {
          const batch = this.batcher.cut(this.encoded.validation, Int32Array.from(rows));
          return { logits: this.network.forward(this.weightsFor(batch), batch, settings), order: batch.rows };
        });
        return inRowOrder(await readAndFree(this.engine, logits), order, classWeights.length);
      },
    });
    for await (const { outputs } of batches) yield outputs;
  }

  onPlateau(): void {
    this.optimiser.halveRate();
  }

  hasConverged(): boolean {
    return false;
  }

  async snapshot(): Promise<ModelState> {
    const arrays = { ...this.inputState.arrays, ...(await readTensors(Object.entries(this.optimiser.weights))) };
    this.engine.assertHealthy();
    return { terms: this.inputState.terms, arrays };
  }

  /** Dropout needs no state, as it is a hash of the step's number. */
  async save(): Promise<LearnerState> {
    const { arrays, numbers } = await this.optimiser.save();
    return { arrays, numbers: { ...numbers, ...this.room } };
  }

  restore(saved: LearnerState, epochs: number): void {
    this.engine.run(() => this.optimiser.restore(saved));
    const { tokens, distinct, pairs, rowsSeen } = saved.numbers;
    Object.assign(this.room, { tokens, distinct, pairs, rowsSeen });
    for (let epoch = 0; epoch < epochs; epoch++) this.nextOrder();
  }

  dispose(): void {
    this.tally.dispose();
    this.optimiser.dispose();
  }

  private nextOrder(): Int32Array {
    return shuffle(indices(this.job.train.texts.length), this.shuffling);
  }

  private step(rows: Int32Array): void {
    const { settings, seed } = this.job;
    const batch = this.batcher.cut(this.encoded.train, rows, dropoutSource(seed, this.optimiser.steps));
    const targets = targetsOf(this.job, batch.rows, batch.layout.texts);
    const weights = this.weightsFor(batch);
    const names = Object.keys(weights).filter((name) => name !== "table" || settings.trainVectors !== false);
    const loss = settings.output === "sigmoid" ? sigmoidLoss : softmaxLoss;
    // The tally is [loss, correct]: this differentiates the mean loss and ignores the count.
    const ofMeanLoss = tf.tensor1d([1 / settings.batchSize, 0]);
    const { value, grads } = tf.engine().gradients(
      () => loss(this.network.forward(weights, batch, settings), targets),
      names.map((name) => weights[name]),
      ofMeanLoss,
    );
    this.optimiser.update(
      names.map((name, i) => ({ name, gradient: grads[i], rows: name === "table" ? batch.tableRows : undefined })),
    );
    this.tally.add(value);
  }

  /** The table's rows are gathered outside the tape, so its gradient and its update cover only those. */
  private weightsFor(batch: Batch): Weights<string> {
    const weights = this.optimiser.weights as Record<string, tf.Tensor> as Weights<string>;
    return { ...weights, table: embed(weights.table, this.batcher.lookUps(batch)) };
  }

  private *batches(order: Int32Array): Iterable<Int32Array> {
    const { batchSize } = this.job.settings;
    for (let from = 0; from < order.length; from += batchSize) yield order.subarray(from, from + batchSize);
  }
}
