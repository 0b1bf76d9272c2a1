import type { Dataset } from "../../data/dataset";
import type { Breathe } from "../../data/steps";
import type { Corpus } from "../../text/corpus";
import { paced } from "../../text/paced";
import { LINK } from "../../text/patterns";
import type { Coverage } from "./coverage";
import { classSizes, type Sample } from "./sample";
import { type Evidence, toTellingWord } from "./telling";
import type { DataProfile, Finding, RowChecks, TellingWord } from "./types";

/** Below this a class gets fewer than four test rows. */
const TINY_CLASS = 20;
const ELLIPSIS_AT_END = new RegExp(String.raw`(?:…\s*(?:${LINK})?|\.\.\. ${LINK})\s*$`, "u");
const TAIL = 120;

function findAll(checked: number, test: (row: number) => boolean): Finding {
  const rows = new Int32Array(checked);
  let count = 0;
  for (let row = 0; row < checked; row++) if (test(row)) rows[count++] = row;
  return { count, checked, rows: rows.slice(0, count) };
}

function findInSample({ rows }: Sample, test: (position: number) => boolean): Finding {
  const finding = findAll(rows.length, test);
  return { ...finding, rows: finding.rows.map((position) => rows[position]) };
}

export function findTinyClasses(dataset: Dataset): RowChecks["tinyClasses"] {
  const sizes = classSizes(dataset);
  return {
    fewest: TINY_CLASS,
    labels: [...sizes.keys()].filter((label) => sizes[label] < TINY_CLASS),
    ...findAll(dataset.labels.length, (row) => sizes[dataset.labels[row]] < TINY_CLASS),
  };
}

/** The length at which an export cut its texts, if far more of them have the greatest length than one just below it. */
async function lengthLimit(texts: string[], breathe: Breathe): Promise<number | undefined> {
  const counts = new Map<number, number>();
  let longest = 0;
  await paced(texts.length, breathe, (row) => {
    const { length } = texts[row];
    counts.set(length, (counts.get(length) ?? 0) + 1);
    longest = Math.max(longest, length);
    return 0;
  });
  const shorterBy = (gap: number): number => counts.get(longest - gap) ?? 0;
  // Trimming takes a space off some of the cut texts, so the length just below is left out.
  const near = [2, 3, 4, 5, 6].reduce((sum, gap) => sum + shorterBy(gap), 0);
  return longest >= 50 && shorterBy(0) >= 5 && shorterBy(0) > 2 * near ? longest : undefined;
}

export async function findCutShort({ texts }: Dataset, breathe: Breathe): Promise<Finding> {
  const limit = await lengthLimit(texts, breathe);
  const isCut = new Uint8Array(texts.length);
  await paced(texts.length, breathe, (row) => {
    isCut[row] = Number(texts[row].length === limit || ELLIPSIS_AT_END.test(texts[row].slice(-TAIL)));
    return 10;
  });
  return findAll(texts.length, (row) => isCut[row] === 1);
}

export function findTooLong(sample: Sample, { offsets }: Corpus, tokens: number): DataProfile["tooLong"] {
  return { tokens, ...findInSample(sample, (row) => offsets[row + 1] - offsets[row] > tokens) };
}

export function findUncovered(sample: Sample, { words, covered }: Coverage): Finding {
  return findInSample(sample, (row) => 2 * covered[row] < words[row]);
}

/** In a quarter of a class's texts, and hardly ever in another's, with enough texts that chance is no explanation. */
function isGiveaway(
  { shareInClass, shareElsewhere, textsInClass, textsElsewhere, bits }: Evidence,
  texts: number,
): boolean {
  const isExclusive = textsInClass >= 19 * textsElsewhere && shareInClass >= 50 * shareElsewhere;
  return shareInClass >= 0.25 && isExclusive && textsInClass >= 10 && bits * texts >= 10;
}

export function findGiveaways(sample: Sample, evidence: Evidence[]): TellingWord[] {
  return evidence.filter((item) => isGiveaway(item, sample.rows.length)).map(toTellingWord);
}
