import type { Dataset, Split } from "../../data/dataset";
import { fingerprint } from "../../data/fingerprints";
import { groupRows } from "../../data/groups";
import { InputError } from "../../data/input-error";
import { findCopiesOf } from "../../data/near-copies";
import { isBlank } from "../../data/rows";
import type { Steps } from "../../data/steps";
import type { TextStream } from "../../data/text-stream";
import { Reservoir } from "../report/reservoir";
import type { HeldOutFilter } from "./held-out-rows";

/** The file's texts, or an even sample of `most` of them, and how many it has. `filter` removes rows first. */
export async function readUnlabelled(
  stream: TextStream,
  most: number,
  filter: HeldOutFilter | undefined,
  breathe: () => Promise<void>,
): Promise<{ texts: string[]; total: number; filteredCount: number }> {
  const sample = new Reservoir<string>(most);
  const repeatedHeader = stream.textOf(stream.header);
  let filteredCount = 0;
  for await (const rows of stream.batches) {
    for (const { cells } of rows) {
      const text = stream.textOf(cells);
      if (isBlank(text) || text === repeatedHeader) continue;
      if (filter?.isHeldOut(cells)) filteredCount++;
      else sample.add(text);
    }
    await breathe();
  }
  if (filter && filteredCount > 0 && sample.seen === 0) {
    throw new InputError(`${stream.name} has only texts ${filter.reason}: choose a file of other texts.`);
  }
  if (sample.seen === 0) throw new InputError(`${stream.name} has no text: choose a file with one text in each row.`);
  return { texts: sample.items, total: sample.seen, filteredCount };
}

export interface Sifted {
  texts: string[];
  /** Left out as copies or near copies of test or validation texts. */
  heldOut: number;
  /** Left out as copies or near copies of training texts, or of one another. */
  repeats: number;
}

/**
 * The texts that a student may see. Repeats go too: a saved model keeps the terms that two texts have, which would
 * disclose a text that it met twice.
 */
export function* siftUnlabelled(texts: string[], dataset: Dataset, split: Split): Steps<Sifted> {
  const first = dataset.texts.length;
  const prints = yield* fingerprint(dataset.texts.concat(texts));
  const { families } = yield* groupRows(prints, new Int32Array(first + texts.length));
  const heldRows = [...split.test, ...split.validation];
  const heldFamilies = new Set(heldRows.map((row) => families[row]));
  const rows = texts.map((_, row) => first + row);
  // A family goes by its first row, and the data's rows come first.
  const fresh = rows.filter((row) => families[row] === row);
  const copies = yield* findCopiesOf(prints, heldRows, fresh);
  const kept = fresh.filter((row) => !copies.has(row));
  const heldOut = copies.size + rows.filter((row) => heldFamilies.has(families[row])).length;
  return { texts: kept.map((row) => texts[row - first]), heldOut, repeats: texts.length - kept.length - heldOut };
}
