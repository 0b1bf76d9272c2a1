import * as tf from "@tensorflow/tfjs-core";
import { describe, expect, test } from "vitest";
import { ENGINE_NAMES, engineNamed, oracle } from "../testing/engines";
import { compute, randomValues } from "../testing/parity";
import { clippingScale } from "./index";

const gradients = [1, 13, 20_001].map((size) => randomValues(size, `gradient ${size}`));
const norm = Math.hypot(...gradients.map((values) => Math.hypot(...values)));

describe.each(["the reference", ...ENGINE_NAMES])("clipping on %s", (name) => {
  test.each([
    ["scales a large norm to the limit", 2, 2 / norm],
    ["leaves a small one alone", 2 * norm, 1],
  ])("%s", async (_, limit, expected) => {
    const engine = name === "the reference" ? oracle : await engineNamed(name);
    const tensors = () => gradients.map((values) => tf.tensor1d(values));
    const [[scale]] = await compute(engine, () => [clippingScale(tensors(), limit)]);
    expect(scale / expected).toBeCloseTo(1, 5);
  });
});
