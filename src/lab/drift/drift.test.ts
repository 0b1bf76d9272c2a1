import { expect, test } from "vitest";
import { analyse, posts, toyModel, unlabelled } from "../report/testing/batches";
import { baselineSchema } from "./baseline-schema";

const model = await toyModel();
const stranger = { ...model, known: null };
const old = { ...stranger, report: { ...model.report, baseline: undefined } };
const accuracyOf = ({ checks }) => checks.find(({ name }) => name === "Accuracy");
const flipped = (rows) =>
  rows.map((row, i) => (i % 3 ? row : { ...row, label: row.label === "negative" ? "positive" : "negative" }));

test("a new class mix is named, and is no reason to retrain", async () => {
  const { drift } = await analyse(model, posts(500, 0.1));
  expect(drift.verdict).toBe("steady");
  expect(drift.checks.map(({ status }) => status)).toEqual(["same", "same", "same", "changed", "same"]);
  // 10% at a recall of 0.9, and 90% at 0.7.
  expect(accuracyOf(drift)).toMatchObject({ before: "72%", now: "72%" });
});

test("unfamiliar words call for retraining, and the shares then carry a warning", async () => {
  const rows = posts(50, 0.5).map(({ text }) => ({ text: `${text} with a flimsy hem and tight sleeves` }));
  const { drift, report } = await analyse(stranger, rows);
  expect(drift.verdict).toBe("retrain");
  expect(report).toMatchObject({ warning: expect.stringContaining("rough") });
});

test("so do texts several times as long, in familiar words", async () => {
  const rows = posts(50, 0.5).map(({ text }) => ({ text: `${text} `.repeat(4) }));
  const { drift } = await analyse(model, rows);
  expect(drift.verdict).toBe("retrain");
  expect(drift.checks[1]).toMatchObject({ before: "6 words", now: "24 words", status: "changed" });
});

test("copies of a few odd texts are not drift", async () => {
  const odd = flipped(posts(6, 0.5)).map((row) => ({ ...row, text: `${row.text} polyester zipper hemline` }));
  const { drift } = await analyse(model, [...posts(200, 0.5), ...Array(100).fill(odd).flat()]);
  expect(drift.checks.map(({ status }) => status)).toEqual(["same", "same", "same", "same", "same"]);
});

test("rows that were trained on cannot hide a fall in accuracy", async () => {
  const { drift } = await analyse(model, [...model.train, ...flipped(posts(300, 0.5))]);
  expect(drift.verdict).toBe("retrain");
  expect(accuracyOf(drift).detail).toMatch(/^On 300 labelled texts/);
});

test.each([
  ["a shared model", stranger],
  ["a model without a baseline", old],
])("%s gives no score as evidence, unless it is a bad one", async (_, scorer) => {
  expect(accuracyOf((await analyse(scorer, posts(300, 0.5))).drift)).toMatchObject({ now: null, status: "unknown" });
  expect((await analyse(scorer, flipped(posts(300, 0.5)))).drift.verdict).toBe("retrain");
});

test("without a baseline, the class mix and texts that cannot be judged still speak", async () => {
  const verdict = async (rows) => (await analyse(old, rows)).drift.verdict;
  expect(await verdict(unlabelled(posts(300, 0.5)))).toBe("unknown");
  expect(await verdict(unlabelled(posts(300, 0)))).toBe("watch");
  expect(await verdict(posts(30, 0).map((_, n) => ({ text: `скучн${"о".repeat(n)}` })))).toBe("retrain");
});

test("a baseline survives its file, and a malformed one is refused", () => {
  const { baseline } = model.report;
  const saved = JSON.parse(JSON.stringify(baseline));
  expect(baselineSchema.parse(saved)).toEqual(saved);
  expect(baselineSchema.safeParse({ ...saved, familiarWords: "00" }).success).toBe(false);
  // 0.2.0 also stored these.
  expect(baselineSchema.parse({ ...saved, subjects: [], correction: null })).toEqual(saved);
});
