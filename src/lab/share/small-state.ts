import { z } from "zod";
import type { ModelState } from "../../models/architecture";
import type { Features } from "../../models/linear/features";
import type { LinearFit } from "../../models/linear/prune";

// A `linear` model's state in few characters. A row of small integers is a string, with one character for each.
const ZERO = "a".charCodeAt(0);
const IDF_STEP = 0.5;
/** The weights' step, as a share of their root mean square. Finer steps cost more terms than they are worth. */
const WEIGHT_STEP = 0.35;
const LARGEST = 29;
const LONGEST_PREFIX = 9;

export const smallStateSchema = z.object({
  /** Sorted, one a line, each as the number of characters that it shares with the one before, and then the rest. */
  words: z.string(),
  partners: z.string(),
  grams: z.string(),
  pairs: z.array(z.int().nonnegative()),
  idf: z.string(),
  weights: z.string(),
  step: z.number(),
  biases: z.array(z.number()),
});

export type SmallState = z.infer<typeof smallStateSchema>;

function packTerms(terms: string[]): string {
  return terms
    .map((term, place) => {
      const before = terms[place - 1] ?? "";
      let shared = 0;
      while (shared < Math.min(LONGEST_PREFIX, term.length) && term[shared] === before[shared]) shared++;
      return `${shared}${term.slice(shared)}`;
    })
    .join("\n");
}

function unpackTerms(packed: string): string[] {
  let term = "";
  return (packed ? packed.split("\n") : []).map((line) => {
    term = term.slice(0, Number(line[0])) + line.slice(1);
    return term;
  });
}

function quantise(values: Float32Array, step: number): string {
  const level = (value: number): number => Math.max(-LARGEST, Math.min(LARGEST, Math.round(value / step)));
  return Array.from(values, (value) => String.fromCharCode(ZERO + level(value))).join("");
}

function restore(levels: string, step: number): Float32Array {
  return Float32Array.from(levels, (level) => (level.charCodeAt(0) - ZERO) * step);
}

/** Rounded before the weights are fitted, the IDF loses nothing by being packed. */
export function withRoundedIdf(features: Features): Features {
  return { ...features, idf: restore(quantise(features.idf, IDF_STEP), IDF_STEP) };
}

/** Adding one number to every class changes no probability, so each term's middle weight is made zero, which packs well. */
function centred({ weights, count }: LinearFit["planes"]): Float32Array {
  if (count === 1) return weights;
  const result = weights.slice();
  for (let at = 0; at < weights.length; at += count) {
    const middle = weights.subarray(at, at + count).toSorted()[count >> 1];
    for (let i = at; i < at + count; i++) result[i] -= middle;
  }
  return result;
}

export function packState({ features, planes }: LinearFit): SmallState {
  const weights = centred(planes);
  const squares = weights.reduce((sum, weight) => sum + weight ** 2, 0);
  const largest = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0);
  const wanted = Math.max(WEIGHT_STEP * Math.sqrt(squares / weights.length), largest / LARGEST);
  const step = Number((wanted || 1).toPrecision(3));
  return {
    words: packTerms(features.words),
    partners: packTerms(features.partners),
    grams: packTerms(features.grams),
    pairs: [...features.pairs],
    idf: quantise(features.idf, IDF_STEP),
    weights: quantise(weights, step),
    step,
    biases: Array.from(planes.biases, (bias) => Number(bias.toFixed(3))),
  };
}

/** Sizes are checked when the model is opened, as for a file. */
export function unpackState({ words, partners, grams, pairs, idf, weights, step, biases }: SmallState): ModelState {
  return {
    terms: { words: unpackTerms(words), partners: unpackTerms(partners), grams: unpackTerms(grams) },
    arrays: {
      idf: restore(idf, IDF_STEP),
      pairs: Float32Array.from(pairs),
      weights: restore(weights, step),
      biases: Float32Array.from(biases),
    },
  };
}
