import { paced } from "../../text/paced";
import { STRUCTURAL_FEATURES, structuralFeatures } from "../../text/structure";
import { savedArray } from "../saved-state";
import type { NetworkInput } from "./network";

const COUNT = STRUCTURAL_FEATURES.length;

/** Adds the raw text's structural features to an input, min-max scaled on the training rows. */
export function withStructure<Settings>(input: NetworkInput<Settings>): NetworkInput<Settings> {
  return {
    ...input,

    async fit(job, random) {
      const { state, table } = await input.fit(job, random);
      const { texts } = job.train;
      const featureLows = new Float32Array(COUNT).fill(Number.POSITIVE_INFINITY);
      const featureHighs = new Float32Array(COUNT).fill(Number.NEGATIVE_INFINITY);
      await paced(texts.length, job.breathe, (row) => {
        structuralFeatures(texts[row]).forEach((value, i) => {
          featureLows[i] = Math.min(featureLows[i], value);
          featureHighs[i] = Math.max(featureHighs[i], value);
        });
        return texts[row].length;
      });
      return { table, state: { ...state, arrays: { ...state.arrays, featureLows, featureHighs } } };
    },

    open(state, settings) {
      const encoder = input.open(state, settings);
      const lows = savedArray(state, "featureLows", COUNT);
      const highs = savedArray(state, "featureHighs", COUNT);
      // Clamped, so that one outlandish count cannot outvote the words.
      const scale = (value: number, i: number): number =>
        highs[i] > lows[i] ? Math.max(0, Math.min(1, (value - lows[i]) / (highs[i] - lows[i]))) : 0;
      return {
        ...encoder,
        encode: (texts, words) => ({
          ...encoder.encode(texts, words),
          features: Float32Array.from(texts.flatMap((text) => structuralFeatures(text).map(scale))),
        }),
      };
    },
  };
}
