import { softmaxRows } from "../../evaluate/calibration";
import { createStubClassifier } from "../../models/testing/stub-classifier";
import { textSettings } from "../../text/settings";
import { createTokenizer } from "../../text/tokenize";

const tokenizer = createTokenizer(textSettings.parse({}));

/** A classifier that adds up a known list of logits for each word, and records the texts that it is given. */
export function lexiconClassifier(lexicon: Record<string, number[]>, maxTokens = Number.POSITIVE_INFINITY) {
  const logitsOf = new Map(Object.entries(lexicon));
  const classes = ["negative", "neutral", "positive"];
  const seen: string[] = [];
  const classifier = createStubClassifier({
    classes,
    predict(texts) {
      const logits = new Float32Array(texts.length * classes.length);
      texts.forEach((text, row) => {
        seen.push(text);
        for (const word of tokenizer.words(text).slice(0, maxTokens)) {
          for (const [c, logit] of logitsOf.get(word)?.entries() ?? []) logits[row * classes.length + c] += logit;
        }
      });
      return softmaxRows(logits, classes.length);
    },
    read(text) {
      const all = tokenizer.tokens(text);
      const tokens = all.slice(0, maxTokens);
      const known = tokens.filter((token) => logitsOf.has(token.text)).length;
      return { tokens, known, unreadFrom: all[maxTokens]?.start ?? null };
    },
  });
  return { ...classifier, seen };
}
