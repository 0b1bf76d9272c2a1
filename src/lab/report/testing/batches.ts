import Papa from "papaparse";
import { indices } from "../../../data/random";
import { evaluate } from "../../../evaluate/evaluation";
import { createStubClassifier } from "../../../models/testing/stub-classifier";
import { measureBaseline } from "../../drift/baseline";
import { checkDrift } from "../../drift/check";
import { scoreBatch } from "../batch";
import { buildReport } from "../build";
import { guessChoices } from "../choices";
import { knownTexts } from "../known-texts";
import { trendReportSchema } from "../schema";
import { tallyBatch } from "../tally";

export const breathe = async () => {};

/** Scores rows (objects, or the file's text) and reports on them. Every report must survive being shared. */
export async function analyse(model, rows, changes = {}) {
  const file = new File([typeof rows === "string" ? rows : Papa.unparse(rows)], "new.csv");
  const batch = await scoreBatch(file, {}, model, breathe);
  const choices = { ...guessChoices(batch, undefined), ...changes };
  const tally = await tallyBatch(batch, choices, breathe);
  const drift = checkDrift(batch, tally);
  const built = await buildReport(batch, choices, tally, drift, breathe);
  return { batch, choices, tally, drift, report: trendReportSchema.parse(JSON.parse(JSON.stringify(built))) };
}

/** Calls a text negative if it says "awful", and knows every Latin word. */
const classifier = createStubClassifier({
  classes: ["negative", "positive"],
  predict: (texts) => Float32Array.from(texts.flatMap((text) => (text.includes("awful") ? [0.9, 0.1] : [0.1, 0.9]))),
  read(text) {
    const tokens = [...text.matchAll(/\w+/g)].map((m) => ({ text: m[0], start: m.index, end: m.index + m[0].length }));
    return { tokens, known: tokens.length, unreadFrom: null };
  },
});

let serial = 0;

/** Distinct texts, a share of them negative. The model catches 9 in 10 of those, and wrongly adds 3 in 10 others. */
export function posts(count, negative, extra = {}) {
  const negatives = Math.round(count * negative);
  return Array.from({ length: count }, (_, i) => {
    const isNegative = i < negatives;
    const looksNegative = isNegative ? i % 10 < 9 : (i - negatives) % 10 < 3;
    const text = `the trip was ${looksNegative ? "awful" : "fine"} says user${serial++}`;
    return { text, label: isNegative ? "negative" : "positive", ...extra };
  });
}

export const unlabelled = (rows) => rows.map(({ label, ...rest }) => rest);

/** That model, as if trained on `train` and tested on `test`. */
export async function toyModel(train = posts(2000, 0.5), test = posts(2000, 0.5)) {
  const { classes } = classifier;
  const all = [...train, ...test];
  const labels = Int32Array.from(all, ({ label }) => classes.indexOf(label));
  const dataset = { texts: all.map(({ text }) => text), labels, classes };
  const split = {
    train: indices(train.length),
    validation: new Int32Array(),
    test: indices(all.length).slice(train.length),
  };
  const probabilities = await classifier.predict(test.map(({ text }) => text));
  const report = {
    rows: { test: test.length },
    evaluation: evaluate(labels.slice(train.length), probabilities, classes, {
      unseenClasses: [],
      majorityClass: 0,
      seed: 1,
    }),
    baseline: await measureBaseline(dataset, split, probabilities, breathe),
  };
  return { classifier, report, known: await knownTexts(dataset, split.train, breathe), train, test };
}

/** Asks the model about each text once, for many batches drawn from the same texts. */
export async function remembering(model, texts) {
  const { length: classes } = model.classes;
  const flat = await model.predict(texts);
  const answers = new Map(texts.map((text, i) => [text, [...flat.subarray(i * classes, (i + 1) * classes)]]));
  const readings = new Map(texts.map((text) => [text, model.read(text)]));
  return createStubClassifier({
    classes: model.classes,
    predict: (some) => Float32Array.from(some.flatMap((text) => answers.get(text))),
    read: (text) => readings.get(text) ?? model.read(text),
  });
}
