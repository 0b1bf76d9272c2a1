import * as tf from "@tensorflow/tfjs-core";
import { expect, onTestFinished, test } from "vitest";
import { platform } from "../testing/engines";
import { compute } from "../testing/parity";
import { startCpu } from "./index";

const HOSTS = {
  "running helpers": platform,
  // Nothing runs until the queue is drained, so every write happens before the kernels queued ahead of it.
  "helpers that never start": { ...platform, startThread: () => Promise.reject(new Error("No threads.")) },
};

test.each(Object.entries(HOSTS))(
  "queued kernels run in order and keep their disposed inputs, with %s",
  async (_, host) => {
    const engine = await startCpu(host, 3);
    onTestFinished(() => engine.dispose());
    const launchCount = 300; // More than the queue holds.
    const length = 9000;
    const [sums] = await compute(engine, () => {
      let total = tf.tensor1d(new Float32Array(length));
      for (let term = 1; term <= launchCount; term++) {
        const previous = total;
        total = tf.tidy(() => tf.add(previous, tf.tensor1d(new Float32Array(length).fill(term))));
        previous.dispose();
      }
      return [total];
    });
    expect(new Set(sums)).toEqual(new Set([(launchCount * (launchCount + 1)) / 2]));
  },
);
