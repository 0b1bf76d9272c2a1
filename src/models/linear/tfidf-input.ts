import { InputError } from "../../data/input-error";
import { readCorpus } from "../../text/corpus";
import { memoize } from "../../text/memo";
import { selectByInformation } from "../../text/selection";
import type { TextSettings } from "../../text/settings";
import { createTokenizer } from "../../text/tokenize";
import type { Diagram, LearningJob, ModelState } from "../architecture";
import { savedArray, savedTerms } from "../saved-state";
import { getDuplicateGroups } from "../training-rows";
import { readTokens } from "../word-encoding";
import { fitFeatures, keepColumns, type TermKinds } from "./features";
import { characterGrams } from "./grams";
import type { FittedInput, RowInput } from "./input";
import type { RowReader } from "./row-model";
import { createRows } from "./rows";
import { Vectorizer } from "./vectorizer";

export interface TfidfSettings extends TextSettings {
  maxFeatures: number;
  /** Zero keeps all. */
  topFeatures: number;
}

/** 40 MB. With many classes this, and not the setting, limits the features. */
const MAX_WEIGHTS = 10_000_000;
const REMEMBERED_WORDS = 100_000;
/** A new word with this share of its character grams known is a variant of known ones, and no gibberish. */
const FAMILIAR_SHARE = 0.75;

async function fitTerms(
  job: LearningJob<TfidfSettings>,
  weightsAFeature: number,
  kinds: TermKinds,
): Promise<FittedInput> {
  const { settings, classWeights } = job;
  const breathe = (): Promise<void> => job.breathe();
  const tokenizer = createTokenizer(settings);
  const corpus = await readCorpus(job.train.texts, tokenizer, breathe);
  const limit = Math.min(settings.maxFeatures, Math.floor(MAX_WEIGHTS / weightsAFeature));
  let features = await fitFeatures(corpus, await getDuplicateGroups(job.train, breathe), limit, breathe, kinds);
  const candidates = features.idf.length;
  if (settings.topFeatures > 0 && settings.topFeatures < candidates) {
    const { first } = await createRows(corpus, new Vectorizer(features), breathe);
    const top = selectByInformation(first, candidates, job.train.labels, classWeights.length, settings.topFeatures);
    features = keepColumns(features, top);
  }
  const vectorizer = new Vectorizer(features);
  const { idf, pairs, ...terms } = features;
  return {
    state: { terms, arrays: { idf, pairs } },
    width: idf.length,
    train: await createRows(corpus, vectorizer, breathe),
    validation: await createRows(await readCorpus(job.validationTexts, tokenizer, breathe), vectorizer, breathe),
  };
}

function open(state: ModelState, settings: TfidfSettings): RowReader {
  const [words, partners, grams] = ["words", "partners", "grams"].map((name) => savedTerms(state, name));
  const pairCount = (state.arrays.pairs?.length ?? 0) >> 1;
  const pairs = savedArray(state, "pairs", 2 * pairCount);
  const idf = savedArray(state, "idf", words.length + pairCount + grams.length);
  if (!idf.every((value) => value > 0)) throw new InputError(`The model's "idf" is damaged: train and save it again.`);
  const tokenizer = createTokenizer(settings);
  const vectorizer = new Vectorizer({ words, partners, pairs, grams, idf });
  const columnsOf = memoize(REMEMBERED_WORDS, (word) => vectorizer.columnsOf(word));

  function isKnown(text: string): boolean {
    const known = columnsOf(text);
    return known.word >= 0 || known.grams.length >= FAMILIAR_SHARE * characterGrams(text).length;
  }

  return {
    width: idf.length,
    rowOf: (text, words = tokenizer.words(text)) => vectorizer.vectorize(words.map(columnsOf)),
    read(text) {
      return readTokens(tokenizer.tokens(text), isKnown, (word) => columnsOf(word).word >= 0);
    },
  };
}

function stages({ topFeatures }: TfidfSettings, kinds: TermKinds): Diagram {
  const words = { title: "Word TF-IDF", detail: kinds.pairs ? "words and word pairs" : "single words" };
  const grams = { title: "Character TF-IDF", detail: "runs of 2 to 5 within words" };
  const selection = { title: "Selection", detail: `the top ${topFeatures.toLocaleString("en")} by mutual information` };
  return [kinds.grams ? [words, grams] : [words], ...(topFeatures > 0 ? [[selection]] : [])];
}

export function tfidfInput(kinds: TermKinds): RowInput<TfidfSettings> {
  return {
    fit: (job, weightsAFeature) => fitTerms(job, weightsAFeature, kinds),
    open,
    stages: (settings) => stages(settings, kinds),
  };
}
