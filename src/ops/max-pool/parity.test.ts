import * as tf from "@tensorflow/tfjs-core";
import { expect, test } from "vitest";
import { NO_PADDING, ragged } from "../ragged";
import { ENGINE_NAMES, engineNamed, oracle } from "../testing/engines";
import { compute, describeOp, sum } from "../testing/parity";
import { maxOfPairs, maxOverTokens, pairLayout } from "./index";

const poolCase = (lengths, width, prepare) => ({
  shapes: [[sum(lengths), width]],
  prepare: () => prepare(ragged(Int32Array.from(lengths))),
});

const overTokens = (layout) => (x) => maxOverTokens(x, layout);

function ofPairs(layout) {
  const pairs = pairLayout(layout, NO_PADDING);
  return (x) => maxOfPairs(x, layout, pairs);
}

describeOp("max-pool", {
  "over tokens, with an empty text": poolCase([9, 0, 1, 4, 4], 13, overTokens),
  "of more pairs than a block, in odd and empty texts": poolCase([31, 0, 1, 4, 3], 5, ofPairs),
});

test.each(["the oracle", ...ENGINE_NAMES])("pairs stay within a text and a tie counts once, on %s", async (name) => {
  const [y, dx] = await compute(name === "the oracle" ? oracle : await engineNamed(name), () => {
    const pool = tf.valueAndGrad(ofPairs(ragged(Int32Array.of(3, 0, 2))));
    const { value, grad } = pool(tf.tensor2d([1, 2, -3, 5, 5], [5, 1]), tf.tensor2d([10, 20, 30], [3, 1]));
    return [value, grad];
  });
  expect([...y]).toEqual([2, -3, 5]);
  expect([...dx]).toEqual([0, 10, 20, 30, 0]);
});
