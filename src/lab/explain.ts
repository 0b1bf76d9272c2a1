import { z } from "zod";
import { InputError } from "../data/input-error";
import { type Lime, type LimeOptions, lime } from "../explain/lime";
import { placesBeforeRemoval, type Span, withoutSpans } from "../explain/removal";
import type { Classifier } from "../models/architecture";
import { type Prediction, predictText } from "./predict";

export type { ClassExplanation, ExplainedToken } from "../explain/lime";
export type { Span };

const MIN_SAMPLES = 10;
const MAX_SAMPLES = 100_000;

export interface Explanation extends Lime {
  prediction: Prediction;
  /** One sentence on why there are no tokens to weigh, or null if there are some. */
  reason: string | null;
}

export interface ExplainOptions extends Omit<LimeOptions, "onDraft"> {
  /** Parts of the text, in order, that the model is not shown. Places in the answer still refer to the whole text. */
  struck?: Span[];
  onDraft?(draft: Explanation, share: number): void;
}

/** The prediction for a text and LIME's weights for every class. The same arguments always give the same numbers. */
export async function explainText(
  classifier: Classifier,
  original: string,
  { samples, seed, struck = [], onDraft, breathe }: ExplainOptions = {},
): Promise<Explanation> {
  if (!z.int().min(MIN_SAMPLES).max(MAX_SAMPLES).optional().safeParse(samples).success) {
    throw new InputError(`LIME cannot take ${samples} samples: choose ${MIN_SAMPLES} to ${MAX_SAMPLES}.`);
  }
  const text = withoutSpans(original, struck);
  const placeOf = placesBeforeRemoval(original, struck);
  const { unreadFrom, ...prediction } = await predictText(classifier, text);

  function onOriginal(result: Lime): Explanation {
    return {
      ...result,
      tokens: result.tokens.map((token) => ({
        ...token,
        start: placeOf(token.start),
        end: placeOf(token.end - 1) + 1,
      })),
      prediction: { ...prediction, unreadFrom: unreadFrom === null ? null : placeOf(unreadFrom) },
      reason: result.tokens.length === 0 ? "The text has no words that this model reads." : null,
    };
  }

  const passDraft: LimeOptions["onDraft"] = onDraft && ((draft, share) => onDraft(onOriginal(draft), share));
  return onOriginal(await lime(classifier, text, { samples, seed, breathe, onDraft: passDraft }));
}
