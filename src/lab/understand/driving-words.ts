import { indices, seededRandom, shuffle } from "../../data/random";
import { withoutSpans } from "../../explain/removal";
import type { Classifier } from "../../models/architecture";
import { paced } from "../../text/paced";
import { spreadOf } from "../drift/moments";
import type { TestRows } from "./test-rows";
import type { DrivingWord, DrivingWords } from "./types";

/** A larger test set is sampled. */
const MOST_CHARACTERS = 4_000_000;
/** A word in fewer texts than this says more about those texts than about a class. */
const LEAST_TEXTS = 3;
const MOST_WORDS = 600;
const TRIALS_A_WORD = 16;
const SHOWN_A_CLASS = 10;
const LEAST_EFFECT = 0.01;

interface Trial {
  word: string;
  texts: number;
  /** By class. */
  effects: number[];
  /** The same, less their standard errors. */
  sureEffects: number[];
}

/**
 * Measures words by removing them from test texts. The stored probabilities say which are worth trying first, so a
 * slow model has its main words after a few predictions, and the work can be left at any point.
 */
export class WordTrials {
  private readonly trials: Trial[] = [];
  private queue?: [word: string, places: number[]][];
  private textsRead = 0;

  constructor(
    private readonly test: TestRows,
    private readonly classifier: Classifier,
    private readonly breathe: () => Promise<void>,
  ) {}

  /** Goes on for about this long, and gives all that is known so far. Calls must not overlap. */
  async advance(milliseconds: number): Promise<DrivingWords> {
    const end = performance.now() + milliseconds;
    this.queue ??= this.byPromise(await this.readWords());
    const { queue, trials, textsRead } = this;
    while (trials.length < queue.length) {
      trials.push(await this.remove(...queue[trials.length]));
      if (performance.now() >= end) break;
    }
    return {
      classes: this.classifier.classes.map((_, label) => strongest(trials, label)),
      textsRead,
      wordsTried: trials.length,
      wordsToTry: queue.length,
      done: trials.length === queue.length,
    };
  }

  /** The places of each word's texts, in a seeded random order. */
  private async readWords(): Promise<Map<string, number[]>> {
    const { texts } = this.test;
    let room = MOST_CHARACTERS;
    const sample = shuffle(indices(texts.length), seededRandom(1, "driving words")).filter((place) => {
      room -= texts[place].length;
      return room >= 0;
    });
    const places = new Map<string, number[]>();
    await paced(sample.length, this.breathe, (i) => {
      const text = texts[sample[i]];
      for (const word of new Set(this.classifier.read(text).tokens.map((token) => token.text))) {
        if (!places.has(word)) places.set(word, []);
        places.get(word)?.push(sample[i]);
      }
      return text.length;
    });
    this.textsRead = sample.length;
    return places;
  }

  /** First the words whose texts stand out most, in standard errors, in the probability of some class. */
  private byPromise(words: Map<string, number[]>): [string, number[]][] {
    const { test } = this;
    const all = [...test.rows.keys()];
    const usual = this.classifier.classes.map((_, label) => spreadOf(all.map((at) => test.probability(at, label))));
    const promise = (places: number[]): number =>
      Math.max(
        ...usual.map(({ mean, variance }, label) => {
          const excess = places.reduce((sum, place) => sum + test.probability(place, label) - mean, 0);
          return variance > 0 ? excess / Math.sqrt(variance * places.length) : 0;
        }),
      );
    return [...words]
      .filter(([, places]) => places.length >= LEAST_TEXTS)
      .map((entry) => ({ entry, promise: promise(entry[1]) }))
      .sort((a, b) => b.promise - a.promise)
      .slice(0, MOST_WORDS)
      .map(({ entry }) => entry);
  }

  private async remove(word: string, places: number[]): Promise<Trial> {
    const { test, classifier } = this;
    const tried = places.slice(0, TRIALS_A_WORD);
    const without = tried.map((place) => {
      const text = test.texts[place];
      return withoutSpans(
        text,
        classifier.read(text).tokens.filter((token) => token.text === word),
      );
    });
    const after = await classifier.predict(without, { onProgress: this.breathe });
    const { classes } = classifier;
    const falls = classes.map((_, label) =>
      spreadOf(tried.map((place, i) => test.probability(place, label) - after[i * classes.length + label])),
    );
    return {
      word,
      texts: places.length,
      effects: falls.map(({ mean }) => mean),
      sureEffects: falls.map(({ mean, variance, count }) => mean - Math.sqrt(variance / count)),
    };
  }
}

/** Chosen by strength and reach together, so that neither a rare word nor "the" wins, and listed by strength. */
function strongest(trials: Trial[], label: number): DrivingWord[] {
  const weight = ({ sureEffects, texts }: Trial): number => sureEffects[label] * Math.sqrt(texts);
  return trials
    .filter(({ sureEffects }) => sureEffects[label] >= LEAST_EFFECT)
    .sort((a, b) => weight(b) - weight(a))
    .slice(0, SHOWN_A_CLASS)
    .map(({ word, texts, effects }) => ({ word, texts, effect: effects[label] }))
    .sort((a, b) => b.effect - a.effect);
}
