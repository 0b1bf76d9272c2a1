import type { Dataset } from "../../data/dataset";
import { indices } from "../../data/random";
import { printsOf } from "../drift/baseline";

/** A text that the model's data does not have, as far as is known. */
export const NEW_TEXT = -1;
/** A text that the model trained on with a true label. */
const TRAINED = 0;
/** A text that the model was only tested on. */
const HELD_OUT = -2;
/** A text that the model trained on with its teacher's label, which is no true label. */
const TAUGHT = -3;

export const wasTrainedOn = (known: number): boolean => known === TRAINED || known === TAUGHT;
export const lacksLabel = (known: number): boolean => known === NEW_TEXT || known === TAUGHT;

/** From a text's fingerprint to `TRAINED`, `HELD_OUT` or `TAUGHT`. */
export type KnownTexts = Map<number, number>;

export async function knownTexts(
  dataset: Dataset,
  trained: Int32Array,
  breathe: () => Promise<void>,
  taught: string[] = [],
): Promise<KnownTexts> {
  const wasTrained = new Uint8Array(dataset.texts.length);
  for (const row of trained) wasTrained[row] = 1;
  const known: KnownTexts = new Map();
  for await (const [{ keys }, from] of printsOf(dataset.texts, indices(dataset.texts.length), breathe)) {
    keys.forEach((key, i) => {
      if ((known.get(key) ?? HELD_OUT) === HELD_OUT) known.set(key, wasTrained[from + i] ? TRAINED : HELD_OUT);
    });
  }
  for await (const [{ keys }] of printsOf(taught, indices(taught.length), breathe)) {
    for (const key of keys) known.set(key, TAUGHT);
  }
  return known;
}
