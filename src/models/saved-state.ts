import { InputError } from "../data/input-error";
import type { ModelState } from "./architecture";

/** A run's saved progress that will never serve, as opposed to a failure that may pass. */
export class UnusableSavepoint extends InputError {
  constructor(cause: string) {
    super(`This run cannot be resumed, as its progress ${cause}: train it from the start.`);
  }
}

function misfit(name: string): InputError {
  return new InputError(`The model's "${name}" does not fit its settings and classes: train and save it again.`);
}

/** A model file may come from a stranger, and kernels trust the sizes that they are given. */
export function savedArray(state: ModelState, name: string, length: number): Float32Array {
  if (state.arrays[name]?.length !== length) throw misfit(name);
  return state.arrays[name];
}

export function savedTerms(state: ModelState, name: string): string[] {
  if (!state.terms[name]) throw misfit(name);
  return state.terms[name];
}
