import { seededRandom } from "../data/random";
import type { InferenceBackend } from "../inference/service";
import type { Classifier } from "../models/architecture";
import { type Budget, budgetFor } from "./budget";
import { allMasks, type Mask, sampleMasks } from "./masks";
import { withoutSpans } from "./removal";
import { fitSurrogates, type Surrogate } from "./ridge";
import { findUnits, type UnitKind, type Units } from "./units";

/** Bounds the memory that the variants of a long text hold at once. */
const BATCH_CHARACTERS = 2_000_000;
/** Each draft has this many times the samples of the one before. */
const DRAFT_GROWTH = 3;
const SMALLEST_DRAFT = 12;
/** The quickest way from the bytes of a mask to a string. */
const KEY_DECODER = new TextDecoder();

export interface LimeOptions {
  /** 5,000 by default, and fewer for a very long text or a slow model. */
  samples?: number;
  seed?: number;
  /** Is given rougher answers on the way, with the share of the samples behind each. They change no final number. */
  onDraft?(draft: Lime, share: number): void;
  /** Awaited after each batch of variants. Throw from it to cancel. */
  breathe?(): Promise<void>;
}

export interface ExplainedToken {
  /** As typed: `original.slice(start, end)`. */
  text: string;
  /** As the model reads it. */
  word: string;
  start: number;
  end: number;
}

export interface ClassExplanation extends Surrogate {
  label: string;
  /** One for each token. A positive weight supports this class. The tokens of one unit all show the unit's weight. */
  weights: number[];
}

export interface Lime {
  /** In order, never overlapping. Empty when the model reads nothing in the text. */
  tokens: ExplainedToken[];
  /** What a weight belongs to: a word wherever it occurs or, in a very long text, a passage. */
  unit: UnitKind;
  /** In the order of the classifier's classes. */
  classes: ClassExplanation[];
  /** How many variants were drawn, repeats included. */
  samples: number;
  /** Why the default is fewer than usual. Null if it is not, if it covers every variant, or if a number was given. */
  limitedBy: Budget["limitedBy"];
  /** How many different variants of the text the model scored. */
  variants: number;
  /** True if those are all there are, so that the seed played no part. */
  exhaustive: boolean;
  /** Where the last variants were scored. */
  backend: InferenceBackend;
}

/** Gives probabilities, [masks, classes], flat. It remembers them, so drafts cost the model nothing extra. */
function variantScorer(
  classifier: Classifier,
  text: string,
  { tokens }: Units,
  onProgress: LimeOptions["breathe"],
): (masks: Mask[]) => Promise<Float32Array> {
  const classes = classifier.classes.length;
  const batch = Math.ceil(BATCH_CHARACTERS / (text.length + 1));
  const scored = new Map<string, Float32Array>();
  function variantOf({ kept }: Mask): string {
    const removed = tokens.filter(({ unit }) => !kept[unit]);
    return withoutSpans(text, removed);
  }
  return async (masks) => {
    const probabilities = new Float32Array(masks.length * classes);
    const missing: { mask: Mask; row: Float32Array }[] = [];
    masks.forEach((mask, m) => {
      const row = probabilities.subarray(m * classes, (m + 1) * classes);
      const key = KEY_DECODER.decode(mask.kept);
      const known = scored.get(key);
      if (known) row.set(known);
      else missing.push({ mask, row });
      scored.set(key, row);
    });
    for (let first = 0; first < missing.length; first += batch) {
      const part = missing.slice(first, first + batch);
      const answers = await classifier.predict(
        part.map(({ mask }) => variantOf(mask)),
        // Rounding averages out in the fit. Only a slow model gains from it.
        { onProgress, allowsReducedPrecision: classifier.workPerToken !== undefined },
      );
      for (const [i, { row }] of part.entries()) row.set(answers.subarray(i * classes, (i + 1) * classes));
    }
    return probabilities;
  };
}

/** Rising, and each a fraction of the variants that the final answer needs. */
function draftSizes(needed: number, units: number): number[] {
  const sizes: number[] = [];
  const smallest = Math.max(SMALLEST_DRAFT, units);
  for (let size = needed / DRAFT_GROWTH; size >= smallest; size /= DRAFT_GROWTH) {
    sizes.unshift(Math.round(size));
  }
  return sizes;
}

/**
 * LIME (Ribeiro et al. 2016) over the model's own tokens, for every class at once. No words are selected first: one
 * ridge regression weighs them all, as the Python package does with `feature_selection="none"`.
 */
export async function lime(classifier: Classifier, original: string, options: LimeOptions = {}): Promise<Lime> {
  const { tokens, unreadFrom } = classifier.read(original);
  // Left in place, the unread part would slide into the model's view as words before it are removed.
  const text = original.slice(0, unreadFrom ?? undefined);
  const budget = budgetFor(text.length, tokens.length * (classifier.workPerToken ?? 0));
  const { samples = budget.samples, seed = 1, onDraft } = options;
  const units = findUnits(tokens, budget.mostUnits);
  const score = variantScorer(classifier, text, units, options.breathe);

  // One seed draws the same variants first, however many follow.
  async function explainWith(draws: number): Promise<Lime> {
    const exhaustive = 2 ** units.count <= draws;
    const masks = exhaustive
      ? allMasks(units.count, draws)
      : sampleMasks(units.count, draws, seededRandom(seed, "lime"));
    return {
      tokens: units.tokens.map(({ text: word, start, end }) => ({ text: text.slice(start, end), word, start, end })),
      unit: units.kind,
      classes: fitSurrogates(masks, await score(masks), classifier.classes.length).map((surrogate, c) => ({
        ...surrogate,
        label: classifier.classes[c],
        weights: units.tokens.map(({ unit }) => surrogate.weights[unit]),
      })),
      samples: draws,
      limitedBy: exhaustive || options.samples !== undefined ? null : budget.limitedBy,
      variants: masks.length,
      exhaustive,
      backend: classifier.getBackend(),
    };
  }

  if (onDraft) {
    const needed = Math.min(samples, 2 ** units.count);
    for (const size of draftSizes(needed, units.count)) onDraft(await explainWith(size), size / needed);
  }
  return explainWith(samples);
}
