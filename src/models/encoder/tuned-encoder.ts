import * as tf from "@tensorflow/tfjs-core";
import { seededRandom } from "../../data/random";
import { clippingScale } from "../../ops/clip";
import { embed } from "../../ops/embed";
import type { Engine } from "../../ops/engine";
import type { Targets } from "../../ops/loss";
import { softmaxLoss } from "../../ops/softmax-loss";
import type { LearningJob } from "../architecture";
import { denseWeights } from "../network/layers";
import { Optimiser } from "../network/optimiser";
import { readTensors } from "../network/tally";
import type { EncoderConfig } from "../pretrained/config";
import { Forward } from "./forward";
import type { Pass } from "./pass";
import { CLIP_NORM, type TrainedPart, trainedPart, WEIGHT_DECAY } from "./recipe";
import type { EncoderSettings } from "./settings";
import type { UsedWords } from "./used-words";
import { type Arrays, embeddingShapes, layerShapes, type Tensors, upload } from "./weights";

/** An encoder in training, on a back end. Use `logits`, `learn` and `update` inside `Engine.run`. */
export class TunedEncoder {
  readonly optimiser: Optimiser;
  private readonly part: TrainedPart;
  /** What does not learn, on the back end and off it. */
  private readonly frozen: Tensors;
  private readonly frozenArrays: Arrays;
  /** The gradients of the step's passes so far. */
  private readonly sums: Record<string, tf.Tensor> = {};

  /** With `usedWords` the table learns, and a pass's ids are places among those. */
  constructor(
    engine: Engine,
    private readonly config: EncoderConfig,
    arrays: Arrays,
    { settings, seed, classWeights }: LearningJob<EncoderSettings>,
    private readonly usedWords?: UsedWords,
  ) {
    this.part = trainedPart(config, settings);
    const { firstLayer, embeddings } = this.part;
    const frozenShapes = embeddings ? {} : { ...embeddingShapes(config), ...layerShapes(config, 0, firstLayer) };
    const shapes = { ...(embeddings && embeddingShapes(config)), ...layerShapes(config, firstLayer, config.layers) };
    const head = denseWeights(config.width, classWeights.length);
    const initial = {
      ...(usedWords && { words: usedWords.initial }),
      ...Object.fromEntries(Object.entries(shapes).map(([name, shape]) => [name, { shape, values: arrays[name] }])),
      "head.output": { shape: head.shape, values: head.initial(seededRandom(seed, "head")) },
    };
    this.frozenArrays = Object.fromEntries(["words", ...Object.keys(frozenShapes)].map((name) => [name, arrays[name]]));
    [this.frozen, this.optimiser] = engine.run(
      () => [upload(arrays, frozenShapes), new Optimiser(initial, settings.learningRate)] as const,
    );
  }

  logits(pass: Pass): tf.Tensor2D {
    const forward = new Forward(this.config, { ...this.frozen, ...this.trained }, pass);
    const words = this.usedWords ? embed(this.trained.words, pass.ids) : forward.lookUp(this.frozenArrays.words);
    return forward.logits(forward.encode(words));
  }

  /**
   * Adds the gradients of the pass's loss, times `share`, to the step's, and gives its tally. If the table learns, the
   * pass's ids count in `stepWords`: those rows are gathered outside the tape, so that the gradient covers only them.
   */
  learn(pass: Pass, targets: Targets, share: number, stepWords?: Int32Array): tf.Tensor1D {
    const { firstLayer, embeddings } = this.part;
    const trained: Tensors = { ...this.trained, ...(stepWords && { words: embed(this.trained.words, stepWords) }) };
    const forward = new Forward(this.config, { ...this.frozen, ...trained }, pass);
    // The frozen part runs before the tape starts.
    const below = embeddings ? undefined : forward.encode(forward.lookUp(this.frozenArrays.words), firstLayer);
    const states = (): tf.Tensor2D =>
      below ? forward.layers(below, firstLayer) : forward.encode(embed(trained.words, pass.ids));
    // The tally is [loss, correct], and the count has no gradient.
    const { value, grads } = tf
      .engine()
      .gradients(() => softmaxLoss(forward.logits(states()), targets), Object.values(trained), tf.tensor1d([share, 0]));
    Object.keys(trained).forEach((name, i) => {
      const before = this.sums[name];
      this.sums[name] = tf.keep(before ? tf.add(before, grads[i]) : grads[i]);
      if (before) tf.dispose([before, grads[i]]);
    });
    return value;
  }

  /** Ends a step. */
  update(rateShare: number, stepWords?: Int32Array): void {
    this.optimiser.update(
      Object.entries(this.sums).map(([name, gradient]) => ({
        name,
        gradient,
        rows: name === "words" ? stepWords : undefined,
      })),
      { rateShare, weightDecay: WEIGHT_DECAY, scale: clippingScale(Object.values(this.sums), CLIP_NORM) },
    );
    this.forgetGradients();
  }

  /** Every weight, in a form that later training leaves alone. It waits for the device. */
  async arrays(): Promise<Arrays> {
    const arrays = { ...this.frozenArrays, ...(await readTensors(Object.entries(this.trained))) };
    return this.usedWords ? { ...arrays, words: this.usedWords.merged(arrays.words) } : arrays;
  }

  dispose(): void {
    this.forgetGradients();
    tf.dispose(this.frozen);
    this.optimiser.dispose();
  }

  private get trained(): Tensors {
    return this.optimiser.weights as Record<string, tf.Tensor> as Tensors;
  }

  private forgetGradients(): void {
    for (const [name, sum] of Object.entries(this.sums)) {
      sum.dispose();
      delete this.sums[name];
    }
  }
}
