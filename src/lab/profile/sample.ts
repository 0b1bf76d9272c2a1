import type { Dataset } from "../../data/dataset";
import { indices, seededRandom } from "../../data/random";
import type { Breathe } from "../../data/steps";
import { type Corpus, readCorpus } from "../../text/corpus";
import type { TextSettings } from "../../text/settings";
import { createTokenizer } from "../../text/tokenize";
import { countClasses } from "../../train/class-weights";

export interface Sample {
  /** Row numbers in the data set, ascending. */
  rows: Int32Array;
  texts: string[];
  labels: Int32Array;
  /** For each class, its positions in `texts`. */
  byClass: number[][];
}

/** A sample, cut into tokens. */
export interface Reading {
  sample: Sample;
  settings: TextSettings;
  corpus: Corpus;
}

const MAX_ROWS = 50_000;
const MAX_CHARACTERS = 8_000_000;

export function classSizes({ labels, classes, unseenClasses }: Dataset): Int32Array {
  return countClasses(labels, classes.length + unseenClasses.length);
}

/** Every row of a small data set, and always the same random rows of a large one. */
export function drawSample({ texts, labels, classes, unseenClasses }: Dataset): Sample {
  const order = indices(texts.length);
  const random = seededRandom(0, "profile");
  let size = 0;
  for (let characters = 0; size < Math.min(order.length, MAX_ROWS) && characters < MAX_CHARACTERS; size++) {
    // A shuffle that stops early, so its time does not grow with the data.
    const drawn = size + Math.floor(random() * (order.length - size));
    [order[size], order[drawn]] = [order[drawn], order[size]];
    characters += texts[order[size]].length;
  }
  const rows = order.slice(0, size).sort();
  const byClass = Array.from({ length: classes.length + unseenClasses.length }, (): number[] => []);
  for (let i = 0; i < size; i++) byClass[labels[rows[i]]].push(i);
  return { rows, texts: Array.from(rows, (row) => texts[row]), labels: rows.map((row) => labels[row]), byClass };
}

export async function readSample(sample: Sample, settings: TextSettings, breathe: Breathe): Promise<Reading> {
  return { sample, settings, corpus: await readCorpus(sample.texts, createTokenizer(settings), breathe) };
}
