import { splitIntoBatches } from "../../inference/batching";
import { type Dropout, NO_DROPOUT } from "../../ops/dropout";
import { NO_PADDING, type Padding, type Ragged, ragged } from "../../ops/ragged";
import { paced } from "../../text/paced";
import type { Tokenizer } from "../pretrained/checkpoint";

/** Texts that go through the encoder together, with their N tokens end to end. */
export interface Pass {
  layout: Ragged;
  /** [N] */
  ids: Int32Array;
  /** [N]: each token's place in its text. */
  positions: Int32Array;
  /** A new mask at each call in training, and none otherwise. */
  dropout(rate: number): Dropout;
}

export async function tokenizeAll(
  tokenizer: Tokenizer,
  texts: readonly string[],
  maxTokens: number,
  breathe: () => Promise<void>,
): Promise<Int32Array[]> {
  const encoded: Int32Array[] = [];
  await paced(texts.length, breathe, (row) => {
    encoded.push(tokenizer.encode(texts[row], maxTokens));
    return texts[row].length;
  });
  return encoded;
}

export function longestOf(texts: Int32Array[]): number {
  return texts.reduce((longest, { length }) => Math.max(longest, length), 0);
}

/** Cuts texts, in order, into stretches within both limits. A text that is longer than `tokens` goes alone. */
export function* stretches(texts: Int32Array[], most: { tokens: number; texts: number }): Iterable<[number, number]> {
  let from = 0;
  for (const batch of splitIntoBatches(texts, { countTokens: ({ length }) => length, getLimits: () => most })) {
    yield [from, from + batch.length];
    from += batch.length;
  }
}

/** Use it inside `Engine.run`. */
export function passOf(
  texts: Int32Array[],
  pad: Padding = NO_PADDING,
  dropout: Pass["dropout"] = () => NO_DROPOUT,
): Pass {
  const lengths = new Int32Array(pad("texts", texts.length));
  lengths.set(texts.map(({ length }) => length));
  const layout = ragged(lengths, pad);
  const ids = new Int32Array(layout.textOf.length);
  const positions = new Int32Array(ids.length);
  texts.forEach((text, i) => {
    ids.set(text, layout.offsets[i]);
    for (let token = 0; token < text.length; token++) positions[layout.offsets[i] + token] = token;
  });
  return { layout, ids, positions, dropout };
}
