import { indices, type Random, seededRandom, shuffle } from "../../data/random";
import { decideClass } from "../../evaluate/decision-rule";
import type { Classifier } from "../../models/architecture";
import { lime } from "../lime";
import { withoutSpans } from "../removal";

/** With fewer distinct words, a top five would agree with anything. */
const FEWEST_WORDS = 10;
const RANDOM_DRAWS = 20;

/** Means over texts, each explained for its predicted class. */
export interface Faithfulness {
  words: number;
  /** The share of texts whose most supportive word is also the one whose removal alone lowers the probability most. */
  sameTopWord: number;
  /** Of the five largest weights, how many are among the five largest leave-one-out effects. */
  sharedWithLeaveOneOut: number;
  /** The share of the five largest weights that have the sign of their leave-one-out effect. */
  sameSign: number;
  /** The fall in probability without the three most supportive words, and without three at random. */
  fallWithoutTop: number;
  fallWithoutRandom: number;
  /** Of the five largest weights, how many another seed shares. Only texts whose variants are sampled count. */
  sharedBetweenSeeds: number;
}

const ranked = (values: number[]): number[] => [...values.keys()].sort((a, b) => values[b] - values[a]);
const largest = (values: number[]): number[] => ranked(values.map(Math.abs)).slice(0, 5);
const shared = (a: number[], b: number[]): number => a.filter((each) => b.includes(each)).length;
const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

async function measureText(classifier: Classifier, original: string, random: Random): Promise<Faithfulness> {
  const text = original.slice(0, classifier.read(original).unreadFrom ?? undefined);
  const classes = classifier.classes.length;
  const whole = await classifier.predict([text]);
  const c = decideClass(classifier, whole, 0, classes);
  const [first, second] = [await lime(classifier, text, { seed: 1 }), await lime(classifier, text, { seed: 2 })];
  const { tokens } = first;
  const words = [...new Set(tokens.map(({ word }) => word))];
  const [weights, others] = [first, second].map((result) =>
    words.map((word) => result.classes[c].weights[tokens.findIndex((token) => token.word === word)]),
  );

  async function fallsWithout(groups: number[][]): Promise<number[]> {
    const removed = groups.map((group) => tokens.filter(({ word }) => group.includes(words.indexOf(word))));
    const probabilities = await classifier.predict(removed.map((spans) => withoutSpans(text, spans)));
    return groups.map((_, row) => whole[c] - probabilities[row * classes + c]);
  }

  const effects = await fallsWithout(words.map((_, word) => [word]));
  const atRandom = Array.from({ length: RANDOM_DRAWS }, () => [...shuffle(indices(words.length), random)].slice(0, 3));
  return {
    words: words.length,
    sameTopWord: Number(ranked(weights)[0] === ranked(effects)[0]),
    sharedWithLeaveOneOut: shared(largest(weights), largest(effects)),
    sameSign: mean(largest(weights).map((word) => Number(weights[word] * effects[word] > 0))),
    fallWithoutTop: mean(await fallsWithout([ranked(weights).slice(0, 3)])),
    fallWithoutRandom: mean(await fallsWithout(atRandom)),
    sharedBetweenSeeds: first.exhaustive ? Number.NaN : shared(largest(weights), largest(others)),
  };
}

/** On `count` of the texts, drawn at random from those that are long enough. */
export async function measureFaithfulness(
  classifier: Classifier,
  texts: string[],
  count: number,
): Promise<Faithfulness> {
  const random = seededRandom(1, "faithfulness");
  const long = texts.filter((text) => new Set(classifier.read(text).tokens.map((t) => t.text)).size >= FEWEST_WORDS);
  const results: Faithfulness[] = [];
  for (const text of shuffle(long, random).slice(0, count)) results.push(await measureText(classifier, text, random));
  const means = { ...results[0] };
  for (const key of Object.keys(means) as (keyof Faithfulness)[]) {
    means[key] = mean(results.map((result) => result[key]).filter((value) => !Number.isNaN(value)));
  }
  return means;
}
