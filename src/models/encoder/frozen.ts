import * as tf from "@tensorflow/tfjs-core";
import { indices, seededRandom } from "../../data/random";
import type { Engine } from "../../ops/engine";
import type { Learner, LearningJob, ModelState } from "../architecture";
import { LinearLearner } from "../linear/learner";
import { Logistic } from "../linear/logistic";
import { writeLogits } from "../linear/planes";
import { keepRows, type Rows } from "../linear/rows";
import { savedPlanes } from "../linear/state";
import type { Row } from "../linear/vectorizer";
import { paddingFor } from "../network/padding";
import { Forward } from "./forward";
import { longestOf, type Pass } from "./pass";
import type { Prepared } from "./prepare";
import { getMaxBatchTokens, readTexts } from "./reader";
import type { EncoderSettings } from "./settings";
import { bodyShapes, upload } from "./weights";

/** Logistic regression's C, for rows that are about 1 long. */
const COST = 2;
/** Below this, the class balance counts double. */
const FEW_ROWS = 300;
const PASS_TEXTS = 32;
const LEAST_VARIANCE = 1e-12;

interface Scaling {
  centres: Float64Array;
  scales: Float64Array;
}

/** [texts, W]: the mean of each text's tokens. */
async function summarise(job: LearningJob<EncoderSettings>, engine: Engine, prepared: Prepared): Promise<Float32Array> {
  const { config, state, texts } = prepared;
  const summaries = new Float32Array(texts.length * config.width);
  const backend = engine.name === "webgpu" ? "webgpu" : "cpu";
  const pad = paddingFor(engine, PASS_TEXTS, longestOf(texts), texts.length);
  const cut = { pad, texts: backend === "webgpu" ? texts.length : PASS_TEXTS };
  const weights = engine.run(() => upload(state.arrays, bodyShapes(config)));
  function summariesOf(pass: Pass): tf.Tensor2D {
    const forward = new Forward(config, weights, pass);
    return forward.pool(forward.encode(forward.lookUp(state.arrays.words)));
  }
  const tenthsOf = (filled: number): number => Math.floor((10 * filled) / summaries.length);
  try {
    job.onPhase?.("Reading each text once");
    let filled = 0;
    for await (const part of readTexts(engine, texts, summariesOf, cut, getMaxBatchTokens(config)[backend])) {
      summaries.set(part, filled);
      filled += part.length;
      const tenths = tenthsOf(filled);
      if (tenths > tenthsOf(filled - part.length)) job.onPhase?.(`Reading each text once: ${10 * tenths}%`);
      await job.breathe();
    }
    return summaries;
  } finally {
    tf.dispose(weights);
  }
}

/** Centres each dimension and gives all one spread: a few of an encoder's are far larger than the rest. */
function fitScaling(summaries: Float32Array, width: number): Scaling {
  const rows = summaries.length / width;
  const centres = new Float64Array(width);
  const variances = new Float64Array(width);
  for (let i = 0; i < summaries.length; i++) centres[i % width] += summaries[i] / rows;
  for (let i = 0; i < summaries.length; i++) variances[i % width] += (summaries[i] - centres[i % width]) ** 2 / rows;
  return { centres, scales: variances.map((variance) => (variance > LEAST_VARIANCE ? (variance * width) ** -0.5 : 0)) };
}

function rowsOf(summaries: Float32Array, { centres, scales }: Scaling, breathe: () => Promise<void>): Promise<Rows> {
  const width = centres.length;
  const columns = indices(width);
  const values = new Float32Array(width);
  function make(row: number): Row {
    let squaredLength = 0;
    for (let i = 0; i < width; i++) {
      values[i] = (summaries[row * width + i] - centres[i]) * scales[i];
      squaredLength += values[i] ** 2;
    }
    return { start: 0, end: width, squaredLength, columns, values };
  }
  return keepRows({ count: summaries.length / width, make, sizeAtMost: () => width }, breathe);
}

/** The planes and the scaling as one dense layer, [W + 1, C], so that every mode saves the same kind of model. */
function denseHead(state: ModelState, { centres, scales }: Scaling, classes: number): Float32Array {
  const width = centres.length;
  const { weights, biases, count } = savedPlanes(state, 0, width, classes);
  const head = new Float32Array((width + 1) * classes);
  const offsets = Float64Array.from(biases);
  for (let i = 0; i < width; i++) {
    const slopes = offsets.map((_, plane) => weights[i * count + plane] * scales[i]);
    writeLogits(slopes, head, i * classes);
    for (let plane = 0; plane < count; plane++) offsets[plane] -= slopes[plane] * centres[i];
  }
  writeLogits(offsets, head, width * classes);
  return head;
}

/** From few rows the head learns little, and falls back on the commonest class unless the others weigh as much. */
function headClassWeights({ classWeights, train, settings }: LearningJob<EncoderSettings>): Float32Array {
  if (train.labels.length >= FEW_ROWS) return classWeights;
  const weights = classWeights.map((weight) => weight ** Math.min(2, 1 / settings.classBalance));
  const total = train.labels.reduce((sum, label) => sum + weights[label], 0);
  return weights.map((weight) => (weight * train.labels.length) / total);
}

/** The mode "frozen": logistic regression on what the encoder makes of each text. */
export async function createFrozenLearner(
  job: LearningJob<EncoderSettings>,
  engine: Engine,
  prepared: Prepared,
): Promise<Learner> {
  const { config, state, parameters } = prepared;
  const { classWeights, train } = job;
  const summaries = await summarise(job, engine, prepared);
  const ofTraining = summaries.subarray(0, train.texts.length * config.width);
  const scaling = fitScaling(ofTraining, config.width);
  const input = {
    state: { terms: {}, arrays: {} },
    width: config.width,
    train: await rowsOf(ofTraining, scaling, job.breathe),
    validation: await rowsOf(summaries.subarray(ofTraining.length), scaling, job.breathe),
  };
  const problem = { features: config.width, labels: train.labels, classWeights: headClassWeights(job), cost: COST };

  class HeadLearner extends LinearLearner {
    override readonly parameters = parameters;

    override async snapshot(): Promise<ModelState> {
      const head = denseHead(await super.snapshot(), scaling, classWeights.length);
      return { terms: state.terms, arrays: { ...state.arrays, "head.output": head } };
    }
  }
  return new HeadLearner(input, problem, [new Logistic(problem)], seededRandom(job.seed, "shuffling"));
}
