import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Dataset } from "../data/dataset";

const BLOCK_ROWS = 2048;

/** The same for any file that gives the same usable rows, however it was saved. Corrections change it. */
export async function hashDataset(dataset: Dataset, breathe: () => Promise<void>): Promise<string> {
  const { texts, labels, corrected, roles, classes, unseenClasses } = dataset;
  const hash = sha256.create().update(utf8ToBytes(JSON.stringify([classes, unseenClasses])));
  for (let from = 0; from < texts.length; from += BLOCK_ROWS) {
    const to = from + BLOCK_ROWS;
    const block = [texts.slice(from, to), labels.subarray(from, to).join(), roles.subarray(from, to).join()];
    if (corrected) block.push(corrected.subarray(from, to).join());
    hash.update(utf8ToBytes(JSON.stringify(block)));
    await breathe();
  }
  return bytesToHex(hash.digest());
}
