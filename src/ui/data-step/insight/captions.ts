import type { ClassProfile, DataProfile, TermCount, TopNgrams } from "../../../lab/session";
import { count, counted, percent, quoted } from "../../common/format";

/** Means and medians of smaller classes are too noisy to headline. */
const FEWEST_TO_COMPARE = 20;
const LENGTH_RATIO = 1.15;
const STYLE_RATIO = 1.5;
/** A feature's mean below this is a handful of texts. */
const SMALLEST_MEAN = 0.03;
/** Chance alone gives the best of a large vocabulary's words about this much, times one over the number of texts. */
const CHANCE_BITS = 10;
const SPACE_IN_UNSPACED =
  /(?<=[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}]) (?=[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}])/gu;

/** A term as its readers write it: Chinese, Japanese and Thai have no space between its tokens. */
export function spelt(term: string): string {
  return term.replace(SPACE_IN_UNSPACED, "");
}

export function mean(value: number): string {
  return value >= 10 ? count(value) : value.toFixed(2);
}

export function tellingCaption({ tellingWords: [best], classes, sampledRows }: DataProfile): string {
  if (!best) return "No token is left after preprocessing.";
  const { term, label, shareInClass, shareElsewhere, bits } = best;
  const evidence = `it is in ${percent(shareInClass)} of the ${quoted(classes[label].name)} texts and ${percent(shareElsewhere)} of the rest`;
  return bits * sampledRows < CHANCE_BITS
    ? `No word stands out from chance. The nearest is ${quoted(term)}: ${evidence}.`
    : `${quoted(term)} says most about the label: ${evidence}.`;
}

export function rankCaption({ tokens: { after }, halfOfTokens, seenOnce }: DataProfile): string {
  if (after.tokens === 0) return "No token is left after preprocessing.";
  const rare =
    seenOnce === 0 ? "every one occurs more than once" : `${percent(seenOnce / after.vocabulary)} occur only once`;
  return `Of ${counted(after.vocabulary, "different token")}, the commonest ${count(halfOfTokens)} make up half of the text, and ${rare}.`;
}

export function termsCaption({ unigrams: [word], bigrams: [pair] }: TopNgrams, className?: string): string {
  const where = className === undefined ? "Over all classes" : `In the ${quoted(className)} texts`;
  const times = (item: TermCount): string => `${quoted(spelt(item.term))} (${counted(item.count, "time")})`;
  if (!word) return `${where}, no such token occurs.`;
  return `${where}, ${times(word)} leads${pair ? `, and the commonest pair is ${times(pair)}` : ""}.`;
}

/** The classes with the least and the most of something. */
function extremes(classes: ClassProfile[], measure: (item: ClassProfile) => number): [ClassProfile, ClassProfile] {
  const large = classes.filter(({ sampledRows }) => sampledRows >= FEWEST_TO_COMPARE);
  const ranked = (large.length >= 2 ? large : classes).toSorted((a, b) => measure(a) - measure(b));
  return [ranked[0], ranked[ranked.length - 1]];
}

export function lengthCaption(classes: ClassProfile[]): string {
  const median = ({ medianTokens }: ClassProfile): number => medianTokens ?? 0;
  const [short, long] = extremes(classes, median);
  if (median(long) > LENGTH_RATIO * median(short)) {
    return `${quoted(long.name)} texts run longest: a typical one has ${counted(median(long), "token")}, against ${count(median(short))} for ${quoted(short.name)}.`;
  }
  const range = [...new Set([short, long].map((item) => count(median(item))))].join(" to ");
  return `The classes are about as long as each other: a typical text has ${range} tokens.`;
}

export function structureCaption(classes: ClassProfile[], structuralFeatures: readonly string[]): string {
  const [widest] = structuralFeatures
    .map((feature, i) => {
      const measure = ({ structure }: ClassProfile): number => structure?.[i] ?? 0;
      const [low, high] = extremes(classes, measure);
      const [least, most] = [measure(low), measure(high)];
      return { feature, low, high, least, most, ratio: most / Math.max(least, SMALLEST_MEAN) };
    })
    .sort((a, b) => b.ratio - a.ratio);
  const { feature, low, high, least, most, ratio } = widest;
  return ratio < STYLE_RATIO
    ? "The classes are written much alike: none of these features sets one far apart."
    : `The classes differ most in ${feature.toLowerCase()}: ${mean(most)} in an average ${quoted(high.name)} text, against ${mean(least)} for ${quoted(low.name)}.`;
}

export function pipelineCaption({ tokens: { before, after } }: DataProfile): string {
  const change = after.vocabulary / before.vocabulary - 1;
  if (after.tokens === 0) return "These switches leave no token to learn from.";
  if (change === 0) return "These switches leave the vocabulary as large as it was.";
  return change < 0
    ? `These switches leave a model ${percent(-change)} fewer different tokens to learn.`
    : `These switches give a model ${percent(change)} more different tokens to learn.`;
}
