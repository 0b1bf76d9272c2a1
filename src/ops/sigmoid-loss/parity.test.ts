import * as tf from "@tensorflow/tfjs-core";
import { expect, test } from "vitest";
import { oracle } from "../testing/engines";
import { lossCase } from "../testing/loss-case";
import { compute, describeOp } from "../testing/parity";
import { sigmoidLoss } from "./index";

describeOp("sigmoidLoss", {
  "more rows than a workgroup": lossCase(sigmoidLoss, 70, 3, 2),
  "logits that would overflow": lossCase(sigmoidLoss, 6, 5, 200),
});

test("each class adds its own binary cross-entropy", async () => {
  const [[loss, correct]] = await compute(oracle, () => [
    sigmoidLoss(tf.tensor2d([[0, Math.log(3)]]), { labels: tf.tensor1d([1], "int32"), weights: tf.tensor1d([2]) }),
  ]);
  expect(loss).toBeCloseTo(-2 * (Math.log(1 / 2) + Math.log(3 / 4)), 5);
  expect(correct).toBe(1);
});
