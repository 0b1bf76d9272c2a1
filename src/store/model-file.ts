import { z } from "zod";
import { MAX_CLASSES } from "../data/limits";
import type { SavedModel } from "../models/architecture";
import { checked, damaged, readArchive, totalLength, writeArchive } from "./archive";

/** A model and its report, before the settings and the report have been checked against their own schemas. */
export interface StoredModel {
  model: SavedModel<object>;
  report: unknown;
}

/** Names are values and never keys, so that "__proto__" and "10" keep their meaning and their place. */
const descriptionSchema = z.object({
  architecture: z.string().max(100),
  settings: z.record(z.string(), z.unknown()),
  classes: z
    .array(z.string())
    .min(2)
    .max(MAX_CLASSES)
    .refine((names) => new Set(names).size === names.length),
  temperature: z.number().positive(),
  decisionWeights: z.array(z.number().positive()).optional(),
  minCoverage: z.number().min(0).max(1).optional(),
  terms: z.array(z.object({ name: z.string(), list: z.array(z.string()) })),
  /** In the order in which they lie, end to end, in the weights. */
  arrays: z.array(z.object({ name: z.string(), length: z.int().nonnegative() })),
  report: z.unknown(),
});

// Typed arrays are little-endian wherever WebAssembly runs, so their bytes are the file's.

/** The `page` is what a viewer shows beside the model, in a file that is made for sharing. */
export function packModel({ model, report }: StoredModel, page?: unknown): Uint8Array<ArrayBuffer> {
  const { state, ...rest } = model;
  const description = {
    ...rest,
    terms: Object.entries(state.terms).map(([name, list]) => ({ name, list })),
    arrays: Object.entries(state.arrays).map(([name, { length }]) => ({ name, length })),
    report,
    page,
  };
  const weights = Object.values(state.arrays).map(
    (array) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength),
  );
  return writeArchive({ description, weights });
}

/** The arrays are views of one copy of the weights. */
export function unpackModel(bytes: Uint8Array): StoredModel {
  const { description, weights } = readArchive(bytes);
  const { terms, arrays, report, ...rest } = checked(descriptionSchema, description, "model");
  if (rest.decisionWeights && rest.decisionWeights.length !== rest.classes.length) {
    throw damaged("decisionWeights does not have one weight for each class");
  }
  if (4 * totalLength(arrays) !== weights.length) throw damaged("its weights are not the size that it declares");

  const numbers = new Float32Array(weights.buffer, weights.byteOffset, weights.length / 4);
  for (let i = 0; i < numbers.length; i++) {
    if (!Number.isFinite(numbers[i])) throw damaged("a weight is not a finite number");
  }
  let end = 0;
  function nextArray(length: number): Float32Array {
    end += length;
    return numbers.subarray(end - length, end);
  }

  const state = {
    terms: Object.fromEntries(terms.map(({ name, list }) => [name, list])),
    arrays: Object.fromEntries(arrays.map(({ name, length }) => [name, nextArray(length)])),
  };
  return { model: { ...rest, state }, report };
}
