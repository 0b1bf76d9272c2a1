import type { Explanation, Prediction } from "../../lab/session";
import type { SimilarText } from "../../lab/session/explain";
import { count, listOf, percent, quoted } from "../common/format";
import type { Explained } from "./use-answers";

/** A weight under one point of probability is not worth naming. */
const NOTABLE = 0.01;
const COMPARED_WORDS = 3;
/** Below this likeness, texts share little but common words. */
const ALIKE = 0.25;

/** One token for each word or passage, by the size of its weight. */
export function strongestTokens({ tokens, classes, unit }: Explanation, explained: number): number[] {
  const { weights } = classes[explained];
  const firstOfUnit = new Map<string | number, number>();
  tokens.forEach(({ word }, i) => {
    const key = unit === "word" ? word : weights[i];
    if (!firstOfUnit.has(key)) firstOfUnit.set(key, i);
  });
  return [...firstOfUnit.values()].sort((a, b) => Math.abs(weights[b]) - Math.abs(weights[a]));
}

export function weightsCaption(explanation: Explanation, explained: number): string {
  if (explanation.prediction.verdict === "cannot-judge")
    return "The model cannot judge this text, so these weights mean little.";
  const { label, weights } = explanation.classes[explained];
  const ranked = strongestTokens(explanation, explained);
  const name = (i: number): string =>
    (explanation.unit === "word" ? "" : "The passage at ") + quoted(explanation.tokens[i].text);
  const support = ranked.find((i) => weights[i] >= NOTABLE);
  const against = ranked.find((i) => weights[i] <= -NOTABLE);
  const sentences = [
    support !== undefined && `${name(support)} does most to make it ${quoted(label)}.`,
    against !== undefined && `${name(against)} counts most against ${support === undefined ? quoted(label) : "that"}.`,
  ].filter(Boolean);
  return sentences.join(" ") || `No single word changes the chance of ${quoted(label)} by much.`;
}

export function fitInWords(fit: number): string {
  if (fit >= 0.8) return "These weights describe the model well for this text.";
  if (fit >= 0.5) return "These weights are a rough guide: the words also act together.";
  return "These weights describe the model poorly here, so read them with care.";
}

export function limitInWords({ limitedBy, samples }: Explanation): string {
  if (limitedBy === null) return "";
  const cause = limitedBy === "slow-model" ? "this model is slow" : "the text is very long";
  return `As ${cause}, it drew ${count(samples)} samples, fewer than usual, so small weights are uncertain.`;
}

/** A change of probability, in percentage points. */
export function points(change: number): string {
  const size = Math.abs(100 * change).toFixed(1);
  return Number(size) === 0 ? "0.0" : `${change > 0 ? "▲" : "▼"} ${size}`;
}

/** It follows the class that the original text was given. */
export function changeCaption(classes: string[], before: Prediction, now: Prediction): string {
  const c = classes.indexOf(before.label);
  const [from, to] = [before, now].map(({ probabilities }) => percent(probabilities[c], 1));
  if (from === to && now.label === before.label) return `Your change leaves ${quoted(now.label)} at ${to}.`;
  const moved = `${now.probabilities[c] > before.probabilities[c] ? "raises" : "lowers"} ${quoted(before.label)}`;
  const turned = now.label === before.label ? "" : `, and turns the answer to ${quoted(now.label)}`;
  return `Your change ${moved} from ${from} to ${to}${turned}.`;
}

/** The words that do most for a model's own answer, as typed. */
function mainReasons(explanation: Explanation): string[] {
  const explained = explanation.classes.findIndex(({ label }) => label === explanation.prediction.label);
  return strongestTokens(explanation, explained)
    .filter((i) => explanation.classes[explained].weights[i] >= NOTABLE)
    .slice(0, COMPARED_WORDS)
    .map((i) => explanation.tokens[i].text.toLowerCase());
}

export function agreementCaption(first?: Explained, second?: Explained): string {
  if (first?.error || second?.error) return "One of the models could not explain this text.";
  if (!first?.value || !second?.value || first.question !== second.question) return "Asking both models…";
  const [a, b] = [first.value, second.value];
  const unable = [a, b].map(({ prediction }) => prediction.verdict === "cannot-judge");
  if (unable[0] && unable[1]) return "Neither model can judge this text.";
  if (unable[0] || unable[1]) return `Model ${unable[0] ? "A" : "B"} cannot judge this text.`;
  const [labelA, labelB] = [a.prediction.label, b.prediction.label];
  if (labelA !== labelB) {
    const differ = a.classes.map(({ label }) => label).join() !== b.classes.map(({ label }) => label).join();
    const opening = differ ? "The models know different classes" : "The models disagree";
    return `${opening}: A says ${quoted(labelA)} and B says ${quoted(labelB)}.`;
  }
  if (a.unit !== "word" || b.unit !== "word") return `Both models say ${quoted(labelA)}.`;
  const shared = mainReasons(a).filter((word) => mainReasons(b).includes(word));
  if (shared.length === 0) return `Both models say ${quoted(labelA)}, but share none of their strongest words.`;
  return `Both models say ${quoted(labelA)}, and both lean on ${listOf(shared.map(quoted))}.`;
}

export function similarCaption(found: SimilarText[]): string {
  if (found.length === 0) return "No training text shares a word with this one.";
  return `${labelsInWords(found)}${found[0].similarity < ALIKE ? " None is much like this one." : ""}`;
}

function labelsInWords(found: SimilarText[]): string {
  if (found.length === 1) return `The only training text with any of its words is labelled ${quoted(found[0].label)}.`;
  const tallies = found.map(({ label }) => found.filter((other) => other.label === label).length);
  const most = Math.max(...tallies);
  if (2 * most <= found.length) return `The ${found.length} nearest training texts have mixed labels.`;
  const share = most === found.length ? "All" : `${most} of the`;
  return `${share} ${found.length} nearest training texts are labelled ${quoted(found[tallies.indexOf(most)].label)}.`;
}
