import * as tf from "@tensorflow/tfjs-core";
import type { Engine } from "../../ops/engine";
import { intTensor } from "../../ops/kernel";
import type { Targets } from "../../ops/loss";
import type { LearningJob, Tally } from "../architecture";

/** Waits for the device. */
export async function readAndFree(engine: Engine, tensor: tf.Tensor): Promise<Float32Array> {
  try {
    return await tensor.data<"float32">();
  } finally {
    tensor.dispose();
    engine.assertHealthy();
  }
}

/** Concurrent reads share one round trip to a GPU, but each needs a staging buffer. */
const MAX_CONCURRENT_READS = 16;

/** Waits for the device. */
export async function readTensors(tensors: Iterable<[string, tf.Tensor]>): Promise<Record<string, Float32Array>> {
  const pending = [...tensors];
  const arrays: [string, Float32Array][] = [];
  while (pending.length > 0) {
    const reads = pending
      .splice(0, MAX_CONCURRENT_READS)
      .map(async ([name, tensor]): Promise<[string, Float32Array]> => [name, await tensor.data<"float32">()]);
    arrays.push(...(await Promise.all(reads)));
  }
  return Object.fromEntries(arrays);
}

/** For some of a job's training rows, and padding after them. */
export function targetsOf(
  { train, classWeights }: Pick<LearningJob<unknown>, "train" | "classWeights">,
  rows: Int32Array,
  paddedRows: number,
): Targets {
  const labels = new Int32Array(paddedRows);
  const weights = new Float32Array(paddedRows);
  rows.forEach((row, i) => {
    labels[i] = train.labels[row];
    weights[i] = classWeights[labels[i]];
  });
  return { labels: intTensor(labels), weights: tf.tensor1d(weights) };
}

/** The sum of the steps' tallies, kept on the device. */
export class RunningTally {
  private sum?: tf.Tensor1D;

  constructor(private readonly engine: Engine) {}

  /** Use it inside `Engine.run`. */
  add(tally: tf.Tensor1D): void {
    const before = this.sum;
    this.sum = tf.keep(before ? tf.add<tf.Tensor1D>(before, tally) : tally);
    before?.dispose();
  }

  async take(): Promise<Tally> {
    const { sum } = this;
    this.sum = undefined;
    const [loss, correct] = sum ? await readAndFree(this.engine, sum) : [0, 0];
    return { loss, correct };
  }

  dispose(): void {
    this.sum?.dispose();
  }
}
