import type { Learner } from "../../src/models/architecture";
import { mean } from "../statistics";

/** Saved arrays that are looked up, not multiplied. */
const LOOKED_UP = ["table", "maxTokens"];
/** The head runs once a text; every other weight meets each token. */
const ONCE_A_TEXT = ["hidden", "output"];

interface AttentionSizes {
  heads?: number;
  headWidth?: number;
  embeddingWidth?: number;
}

/**
 * The floating-point operations that training a sequence model on an average text needs: no padding, activations or
 * updates. Each weight is one multiply-add forward and two backward; so is each channel of attention's two products.
 */
export async function flopsPerRow(learner: Learner, sizes: AttentionSizes, lengths: number[]): Promise<number> {
  const { heads, headWidth = 0, embeddingWidth = 0 } = sizes;
  let perText = 0;
  let perToken = 0;
  for (const [name, { length }] of Object.entries((await learner.snapshot()).arrays)) {
    if (ONCE_A_TEXT.includes(name)) perText += length;
    else if (!LOOKED_UP.includes(name)) perToken += length;
  }
  // The encoder's heads, and then the pooled attention over whole embeddings.
  const perPair = heads ? 2 * (heads * headWidth + embeddingWidth) : 0;
  return 3 * 2 * mean(lengths.map((tokens) => perText + perToken * tokens + perPair * tokens ** 2));
}
