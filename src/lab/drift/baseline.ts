import type { Dataset, Split } from "../../data/dataset";
import { type Fingerprints, fingerprintRows } from "../../data/fingerprints";
import { finishWithBreaths, ROWS_A_STEP } from "../../data/steps";
import { groupTestRows } from "../../data/test-groups";
import { DocumentFrequencies, familiarWords, wordsOf } from "./familiar-words";
import { Moments, type Spread } from "./moments";
import { sketchOf } from "./overlap-sketch";
import { type TextProfile, TextStatistics } from "./text-statistics";

/**
 * What a new batch is compared with: the test texts' profile.
 * It holds sums over many rows, and hashes of common words, but no row or hash of one.
 */
export interface Baseline extends TextProfile {
  familiarWords: string;
  /** One for each training file, if there are several: a batch may resemble one of them and not their average. */
  sources?: TextProfile[];
  overlapSketch: number[];
  /** The probability of a test text's likeliest class. */
  confidence: Spread;
}

export const MAX_SOURCES = 20;
/** A model has not learnt a kind of text from a file with fewer training rows. */
const MIN_SOURCE_ROWS = 100;
const MAX_SOURCE_ROWS = 5000;
/** The commonest words are settled long before this many texts. */
const MOST_TEXTS_FOR_WORDS = 50_000;

/** The rows' fingerprints, a block at a time, with the place of the block's first row. */
export async function* printsOf(
  texts: string[],
  rows: Int32Array,
  breathe: () => Promise<void>,
): AsyncGenerator<[Fingerprints, number]> {
  for (let from = 0; from < rows.length; from += ROWS_A_STEP) {
    yield [await finishWithBreaths(fingerprintRows(texts, rows.subarray(from, from + ROWS_A_STEP)), breathe), from];
    await breathe();
  }
}

/** Validation rows chose the epoch, the blend and the temperature, so they are no more unseen than the others. */
export function rowsTrainedOn({ train, validation }: Pick<Split, "train" | "validation">): Int32Array {
  const rows = new Int32Array(train.length + validation.length);
  rows.set(train);
  rows.set(validation, train.length);
  return rows;
}

/** Measured on training rows, since a split by date or a separate test file may hold out no row of a file. */
async function measureSources(
  { texts, source }: Dataset,
  trained: Int32Array,
  textsByWord: Map<number, number>,
  breathe: () => Promise<void>,
): Promise<TextProfile[] | undefined> {
  if (!source || source.files.length < 2) return undefined;
  const rowsByFile = new Map(source.files.map((file) => [file, [] as number[]]));
  for (const row of trained) rowsByFile.get(source.locate(row)[0])?.push(row);
  // Leave-one-out: a text must not make its own words familiar.
  const familiar = familiarWords(new Map([...textsByWord].map(([word, count]) => [word, count - 1])));
  const profiles: TextProfile[] = [];
  for (const rows of [...rowsByFile.values()].filter(({ length }) => length >= MIN_SOURCE_ROWS).slice(-MAX_SOURCES)) {
    const stride = Math.ceil(rows.length / MAX_SOURCE_ROWS);
    const sample = Int32Array.from(rows).filter((_, index) => index % stride === 0);
    const statistics = new TextStatistics(familiar);
    for await (const [prints] of printsOf(texts, sample, breathe)) {
      for (const row of prints.keys.keys()) statistics.add(wordsOf(prints, row));
    }
    profiles.push(statistics.getProfile());
  }
  return profiles.length > 1 ? profiles : undefined;
}

/**
 * `probabilities` are the model's for `split.test`: [rows, classes], flat. Undefined without test rows.
 * A caller that already has `groupTestRows(dataset, split.test)` passes it as `testGroups`.
 */
export async function measureBaseline(
  dataset: Dataset,
  split: Split,
  probabilities: Float32Array,
  breathe: () => Promise<void>,
  testGroups?: Int32Array,
): Promise<Baseline | undefined> {
  if (split.test.length === 0) return undefined;
  const { texts } = dataset;
  const classCount = dataset.classes.length;
  const trained = rowsTrainedOn(split);
  const stride = Math.ceil(trained.length / MOST_TEXTS_FOR_WORDS);
  const keys = new Set<number>();
  const frequencies = new DocumentFrequencies();
  for await (const [prints, from] of printsOf(texts, trained, breathe)) {
    prints.keys.forEach((key, row) => {
      if (!keys.has(key) && (from + row) % stride === 0) frequencies.add(prints, row);
      keys.add(key);
    });
  }

  const textsByWord = frequencies.getCounts();
  const familiar = familiarWords(textsByWord);
  const statistics = new TextStatistics(familiar);
  const confidence = new Moments();
  // Only copies of a text are skipped here, so `testGroups` does not apply if it includes the user's groups.
  const groups =
    testGroups && !dataset.groups ? testGroups : await finishWithBreaths(groupTestRows({ texts }, split.test), breathe);
  for await (const [prints, from] of printsOf(texts, split.test, breathe)) {
    prints.keys.forEach((key, row) => {
      const index = from + row;
      // A separate test file can repeat training texts, which say nothing of how the model does on new ones.
      if (keys.has(key) || groups[index] !== index) return;
      statistics.add(wordsOf(prints, row));
      confidence.add(Math.min(1, Math.max(...probabilities.subarray(index * classCount, (index + 1) * classCount))));
    });
  }
  const sources = await measureSources(dataset, trained, textsByWord, breathe);
  return {
    familiarWords: familiar,
    ...statistics.getProfile(),
    ...(sources && { sources }),
    overlapSketch: sketchOf(keys),
    confidence: confidence.spread(),
  };
}
