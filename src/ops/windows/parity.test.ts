import * as tf from "@tensorflow/tfjs-core";
import { expect, test } from "vitest";
import { ragged } from "../ragged";
import { oracle } from "../testing/engines";
import { compute, describeOp, sum } from "../testing/parity";
import { windows } from "./index";

const windowsCase = (lengths, width, span) => ({
  shapes: [[sum(lengths), width]],
  prepare() {
    const layout = ragged(Int32Array.from(lengths));
    return (x) => windows(x, layout, span);
  },
});

describeOp("windows", {
  "empty and short texts, and more tokens than a block": windowsCase([70, 0, 1, 2, 4], 13, 4),
  "a single token": windowsCase([1], 3, 3),
});

test("a window stops at its text's ends", async () => {
  const [y] = await compute(oracle, () => [windows(tf.tensor2d([1, 2, 3], [3, 1]), ragged(Int32Array.of(2, 0, 1)), 3)]);
  expect([...y]).toEqual([0, 1, 2, 1, 2, 0, 0, 3, 0]);
});
