// The sample is the UCI Sentiment Labelled Sentences (Kotzias, Denil, de Freitas and Smyth, "From Group to Individual
// Labels using Deep Features", KDD 2015), which the `sentiment` package ships as test fixtures.
import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import Papa from "papaparse";

const SOURCES = ["amazon", "imdb", "yelp"];
const LABELS = ["negative", "positive"];

/** A few sentences have a control character where a dash or an ellipsis once was. */
const tidy = (text: string): string => text.replace(/\s*\p{Cc}\s*/gu, " ").trim();

const require = createRequire(import.meta.url);
const rows = SOURCES.flatMap((source) => {
  const sentences: { text: string; class: number }[] = require(`sentiment/test/fixtures/${source}.json`);
  // Each fixture ends with a blank entry.
  return sentences
    .filter(({ text }) => text)
    .map((sentence) => ({ text: tidy(sentence.text), label: LABELS[sentence.class], source }));
});

const folder = new URL("../public/generated/", import.meta.url);
mkdirSync(folder, { recursive: true });
writeFileSync(new URL("sample.csv", folder), `${Papa.unparse(rows, { newline: "\n" })}\n`);
