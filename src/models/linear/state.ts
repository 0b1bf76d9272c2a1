import type { ModelState } from "../architecture";
import { savedArray } from "../saved-state";
import { Planes, planeCount } from "./planes";

function namesOf(voter: number): [weights: string, biases: string] {
  return voter === 0 ? ["weights", "biases"] : [`weights${voter + 1}`, `biases${voter + 1}`];
}

/** Only the planes change in training, so only they are copied. */
export function withPlanes(input: ModelState, voters: Planes[]): ModelState {
  const arrays = { ...input.arrays };
  voters.forEach((planes, voter) => {
    const [weights, biases] = namesOf(voter);
    arrays[weights] = planes.weights.slice();
    arrays[biases] = planes.biases.slice();
  });
  return { terms: input.terms, arrays };
}

export function savedPlanes(state: ModelState, voter: number, features: number, classes: number): Planes {
  const [weights, biases] = namesOf(voter);
  const count = planeCount(classes);
  return new Planes(savedArray(state, weights, features * count), savedArray(state, biases, count));
}
