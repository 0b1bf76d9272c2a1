import { paced } from "../../text/paced";
import { selectByInformation } from "../../text/selection";
import type { TextSettings } from "../../text/settings";
import { createVectorizer, type Tfidf, TfidfFitter } from "../../text/tfidf";
import { createTokenizer } from "../../text/tokenize";
import type { LearningJob } from "../architecture";
import { savedArray, savedTerms } from "../saved-state";
import { getDuplicateGroups } from "../training-rows";
import { readTokens } from "../word-encoding";
import type { Features } from "./feature-input";

interface TfidfSettings extends TextSettings {
  terms: number;
  /** Zero keeps all. */
  topFeatures: number;
}

async function keepTellingTerms(tfidf: Tfidf, job: LearningJob<TfidfSettings>): Promise<Tfidf> {
  const { settings, train } = job;
  const tokenizer = createTokenizer(settings);
  const vectorize = createVectorizer(tfidf);
  const offsets = new Int32Array(train.texts.length + 1);
  const columns: number[] = [];
  await paced(train.texts.length, job.breathe, (row) => {
    for (const column of vectorize([tokenizer.words(train.texts[row])]).columns) columns.push(column);
    offsets[row + 1] = columns.length;
    return train.texts[row].length;
  });
  const present = { offsets, columns: Int32Array.from(columns), values: new Float32Array(columns.length).fill(1) };
  const classes = job.classWeights.length;
  const kept = selectByInformation(present, tfidf.terms.length, train.labels, classes, settings.topFeatures);
  return { terms: Array.from(kept, (i) => tfidf.terms[i]), idf: Float32Array.from(kept, (i) => tfidf.idf[i]) };
}

export const tfidfFeatures: Features<TfidfSettings> = {
  async fit(job) {
    const { settings, train, breathe } = job;
    const tokenizer = createTokenizer(settings);
    const fitter = new TfidfFitter();
    const duplicateGroups = await getDuplicateGroups(train, breathe);
    await paced(train.texts.length, breathe, (row) => {
      fitter.add(tokenizer.words(train.texts[row]), duplicateGroups[row]);
      return train.texts[row].length;
    });
    const commonest = fitter.fit(settings.terms);
    const { terms, idf } = settings.topFeatures > 0 ? await keepTellingTerms(commonest, job) : commonest;
    return { terms: { terms }, arrays: { idf } };
  },

  open(state, settings) {
    const tokenizer = createTokenizer(settings);
    const terms = savedTerms(state, "terms");
    const vectorize = createVectorizer({ terms, idf: savedArray(state, "idf", terms.length) });
    const knownTerms = new Set(terms);
    return {
      width: terms.length,
      rows: (texts, words) => vectorize(words ?? texts.map((text) => tokenizer.words(text))),
      read(text) {
        return readTokens(tokenizer.tokens(text), (word) => knownTerms.has(word));
      },
    };
  },
};
