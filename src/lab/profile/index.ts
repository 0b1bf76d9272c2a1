import type { Dataset } from "../../data/dataset";
import type { Breathe } from "../../data/steps";
import type { Corpus } from "../../text/corpus";
import { MAX_SEQUENCE_TOKENS } from "../../text/settings";
import { STRUCTURAL_FEATURES } from "../../text/structure";
import type { WordVectors } from "../../text/word-vectors";
import { coveredShare, measureCoverage } from "./coverage";
import { findCutShort, findGiveaways, findTinyClasses, findTooLong, findUncovered } from "./health";
import { rankTokens } from "./ngrams";
import { findRepeats } from "./repeats";
import { classSizes, type Reading } from "./sample";
import { describeLengths, meanStructure } from "./shape";
import { toTellingWord, weighEvidence } from "./telling";
import type { DataProfile, RowChecks, TokenTotals, VectorCoverage } from "./types";

export { commonTerms, rowsWithTerm } from "./ngrams";
export { drawSample, type Reading, readSample, type Sample } from "./sample";
export { exampleText, traceStages } from "./trace";
export type * from "./types";

const TELLING_WORDS = 30;

function totals({ ids, words }: Corpus): TokenTotals {
  return { tokens: ids.length, vocabulary: words.length };
}

/** Describes a data set by its sample, read with every stage off (`before`) and with the chosen settings. */
export async function profileData(
  dataset: Dataset,
  before: Reading,
  { sample, corpus }: Reading,
  breathe: Breathe,
): Promise<DataProfile> {
  const names = [...dataset.classes, ...dataset.unseenClasses];
  const sizes = classSizes(dataset);
  const structure = await meanStructure(sample, breathe);
  const evidence = await weighEvidence(corpus, sample.byClass, breathe);
  await breathe();
  return {
    rows: dataset.texts.length,
    sampledRows: sample.rows.length,
    classes: sample.byClass.map((rows, label) => ({
      name: names[label],
      rows: sizes[label],
      sampledRows: rows.length,
      ...describeLengths(rows.map((row) => corpus.offsets[row + 1] - corpus.offsets[row])),
      structure: structure[label],
    })),
    ...rankTokens(corpus),
    tellingWords: evidence.slice(0, TELLING_WORDS).map(toTellingWord),
    structuralFeatures: STRUCTURAL_FEATURES,
    tokens: { before: totals(before.corpus), after: totals(corpus) },
    tooLong: findTooLong(sample, corpus, MAX_SEQUENCE_TOKENS),
    giveaways: findGiveaways(sample, evidence),
  };
}

/** The checks that no setting affects. They count every row. */
export async function checkRows(dataset: Dataset, breathe: Breathe): Promise<RowChecks> {
  return {
    ...(await findRepeats(dataset, breathe)),
    cutShort: await findCutShort(dataset, breathe),
    tinyClasses: findTinyClasses(dataset),
  };
}

export async function vectorCoverage(
  before: Reading,
  after: Reading,
  vectors: WordVectors,
  breathe: Breathe,
): Promise<VectorCoverage> {
  const coverage = await measureCoverage(after.corpus, vectors, breathe);
  return {
    before: coveredShare(await measureCoverage(before.corpus, vectors, breathe)),
    after: coveredShare(coverage),
    uncovered: findUncovered(after.sample, coverage),
  };
}
