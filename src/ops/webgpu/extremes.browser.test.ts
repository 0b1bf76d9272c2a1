import * as tf from "@tensorflow/tfjs-core";
import { afterAll, expect, test } from "vitest";
import { findArchitecture } from "../../models";
import { smallJob } from "../../models/testing/small-job";
import { attention } from "../attention";
import { startCpu } from "../cpu";
import { dropoutSource } from "../dropout";
import { embed } from "../embed";
import { intTensor } from "../kernel";
import { ragged } from "../ragged";
import { scan } from "../scan";
import { softmaxLoss } from "../softmax-loss";
import { platform } from "../testing/engines";
import { expectClose, gradientsOn, sum } from "../testing/parity";
import { startOnDefaultLimits } from "./testing/default-limits";

// The references are too slow at these sizes, so the CPU kernels, which are held to them, stand in.
const cpu = await startCpu(platform, 1);
const { engine: gpu } = await startOnDefaultLimits();
afterAll(() => {
  cpu.dispose();
  gpu.dispose();
});

const scanCase = (cell, gates, lengths, units, scales) => ({
  shapes: [
    [sum(lengths), 2 * gates * units],
    [2, units + 1, gates * units],
  ],
  scales,
  prepare() {
    const layout = ragged(Int32Array.from(lengths));
    return (projected, weights) => scan(cell, projected, weights, layout, dropoutSource(3, 1)(0.2));
  },
});

const attentionCase = (lengths, parts, heads, width) => ({
  shapes: [[sum(lengths), parts * heads * width]],
  prepare() {
    const layout = ragged(Int32Array.from(lengths));
    return (x) => attention(x, layout, { heads, width });
  },
});

const manyTexts = Array.from({ length: 1024 }, (_, text) => text % 5);

test.each(
  Object.entries({
    "an LSTM of 512 units": scanCase("lstm", 4, [3, 2], 512, [1, 0.05]),
    "a GRU whose units do not fill its lanes": scanCase("gru", 3, [3, 4], 131, [1, 0.1]),
    "a scan of 512 tokens": scanCase("lstm", 4, [512, 40], 5, [1, 0.3]),
    "a scan of 1,024 texts": scanCase("lstm", 4, manyTexts, 5, [1, 0.3]),
    "gates far past saturation": scanCase("lstm", 4, manyTexts, 5, [300, 0.3]),
    "attention 512 wide": attentionCase([35, 2], 1, 1, 512),
    "attention over 512 tokens": attentionCase([3, 512, 0, 30], 3, 2, 5),
    "attention within 1,024 texts": attentionCase(manyTexts, 3, 1, 5),
    "a table of 200,000 rows": {
      shapes: [[200_000, 3]],
      prepare: () => (table) => embed(table, Int32Array.of(199_999, 0, 199_999)),
    },
    "1,024 rows of 200 classes": {
      shapes: [[1024, 200]],
      prepare() {
        const labels = intTensor(Int32Array.from(manyTexts, (_, row) => row % 200));
        const weights = tf.tensor1d(manyTexts);
        return (logits) => softmaxLoss(logits, { labels, weights });
      },
    },
  }),
)("%s matches the CPU", async (_, opCase) => {
  const actual = await gradientsOn(gpu, opCase);
  for (const [i, values] of (await gradientsOn(cpu, opCase)).entries()) expectClose(actual[i], values, 1e-4, `${i}`);
});

async function weightsAfterEpoch(id, engine, texts) {
  const architecture = findArchitecture(id);
  const train = { texts, labels: Int32Array.from(texts, (_, row) => row % 3) };
  const learner = await architecture.createLearner({ ...smallJob(architecture, engine, { batchSize: 1 }), train });
  const rows = sum([...learner.epoch()]);
  const { loss } = await learner.takeTally();
  const { arrays } = await learner.snapshot();
  learner.dispose();
  return { meanLoss: loss / rows, arrays };
}

const someEmpty = ["good soup", "", "bad soup", "", "good film"];

test.each(["mlp", "hybrid"])("%s trains through batches that have no tokens", async (id) => {
  const { meanLoss } = await weightsAfterEpoch(id, gpu, someEmpty);
  expectClose([meanLoss], [(await weightsAfterEpoch(id, cpu, someEmpty)).meanLoss], 1e-3);
});

test("the same run gives the same bits", async () => {
  expect(await weightsAfterEpoch("hybrid", gpu, someEmpty)).toEqual(await weightsAfterEpoch("hybrid", gpu, someEmpty));
});
