import type { Dataset } from "../../data/dataset";
import { fingerprint } from "../../data/fingerprints";
import { type Breathe, finish } from "../../data/steps";
import { paced } from "../../text/paced";
import { PairTable } from "../../text/pair-table";
import type { RowChecks } from "./types";

const BATCH = 100;

/** For each row, the first row with the same text. Texts are the same when the split takes them to be. */
async function firstRows(texts: string[], breathe: Breathe): Promise<Int32Array> {
  const distinct = new PairTable(texts.length);
  const firstRowOf = new Int32Array(texts.length).fill(-1);
  const firsts = new Int32Array(texts.length);
  await paced(Math.ceil(texts.length / BATCH), breathe, (batch) => {
    const start = batch * BATCH;
    const { keys, words } = finish(fingerprint(texts.slice(start, start + BATCH)));
    keys.forEach((key, i) => {
      const text = distinct.add(Math.floor(key / 2 ** 32), key | 0);
      if (firstRowOf[text] < 0) firstRowOf[text] = start + i;
      firsts[start + i] = firstRowOf[text];
    });
    return BATCH + words.length;
  });
  return firsts;
}

/** The rows of the chosen groups, each group together, in the order of their first rows. */
async function gather(firsts: Int32Array, sizes: Int32Array, breathe: Breathe): Promise<Int32Array> {
  const rows = new Int32Array(firsts.length);
  const nextPlace = new Int32Array(firsts.length);
  let end = 0;
  await paced(firsts.length, breathe, (row) => {
    const first = firsts[row];
    if (sizes[first] === 0) return 0;
    if (first === row) {
      nextPlace[row] = end;
      end += sizes[row];
    }
    rows[nextPlace[first]++] = row;
    return 0;
  });
  return rows.slice(0, end);
}

/** Counts every row, however many there are. */
export async function findRepeats(
  { texts, labels }: Dataset,
  breathe: Breathe,
): Promise<Pick<RowChecks, "repeats" | "conflicts">> {
  const checked = texts.length;
  const firsts = await firstRows(texts, breathe);
  // By a group's first row: its size if it has the trait, and otherwise zero.
  const repeated = new Int32Array(checked);
  const disputed = new Int32Array(checked);
  let copies = 0;
  await paced(checked, breathe, (row) => {
    const first = firsts[row];
    if (first === row) return 0;
    copies++;
    repeated[first] = (repeated[first] || 1) + 1;
    if (disputed[first] > 0 || labels[first] !== labels[row]) disputed[first] = repeated[first];
    return 0;
  });
  const conflicts = await gather(firsts, disputed, breathe);
  return {
    repeats: { count: copies, checked, rows: await gather(firsts, repeated, breathe) },
    conflicts: { count: conflicts.length, checked, rows: conflicts },
  };
}
