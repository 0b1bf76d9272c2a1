import Papa from "papaparse";
import { expect, test } from "vitest";
import { indices } from "../../data/random";
import { csv, open } from "../../data/testing/files";
import { posts, toyModel } from "../report/testing/batches";
import ExplainPart from "./explain";
import { SpareTime } from "./jobs";
import UsePart from "./use";

const { classifier, report } = await toyModel();
const other = (label) => (label === "negative" ? "positive" : "negative");
const table = [
  ["title", "review", "label", "checked"],
  ...posts(100, 0.5).map(({ text, label }, i) => [`Trip ${i}`, text, other(label), label]),
];
const { dataset } = await open(csv(table), { textColumns: ["title", "review"], labelColumn: "checked" });

function benchWith(data) {
  const evidence = { dataset: data, split: { train: indices(80), validation: new Int32Array() } };
  const model = { view: { id: "model-toy", report }, evidence, use: (task) => task(classifier) };
  return { model: () => model, spareTime: new SpareTime() };
}

const score = (rows, sureFrom, part = new UsePart(benchWith(dataset))) =>
  part.score(new File([Papa.unparse(rows)], "new.csv"), { read: {}, sureFrom });

test("a file is read by the columns that the model learnt from, so its training rows are known again", async () => {
  expect(await score(table)).toMatchObject({
    textColumns: ["title", "review"],
    trainedOn: 80,
    guesses: { labelColumn: "checked" },
  });
  expect(await score(table.map((row) => row.slice(1)))).toMatchObject({ textColumns: ["review"] });
});

test("a model without its data, as in the viewer, also knows its columns", async () => {
  const model = {
    view: { id: "model-toy", report: { ...report, inputSchema: dataset.inputSchema } },
    use: (task) => task(classifier),
  };
  const part = new UsePart({ model: () => model, spareTime: new SpareTime() });
  expect(await score(table, undefined, part)).toMatchObject({
    textColumns: ["title", "review"],
    guesses: { labelColumn: "checked" },
  });
});

test("the confidence threshold decides the verdicts", async () => {
  async function verdicts(sureFrom) {
    const part = new UsePart(benchWith(dataset));
    const { unsure } = await score(table, sureFrom, part);
    const { file } = await part.exportScoredFile("csv");
    const { data } = Papa.parse((await file.text()).trim(), { header: true });
    return [unsure, ...new Set(data.map(({ verdict }) => verdict))];
  }
  // The model is always 90% sure.
  expect(await verdicts(undefined)).toEqual([0, "sure"]);
  expect(await verdicts(0.95)).toEqual([100, "unsure"]);
});

test("a similar training text shows the label that the model learnt, corrections included", async () => {
  const part = new ExplainPart(benchWith({ ...dataset, corrected: dataset.labels.with(0, 1) }));
  expect(await part.similar({ text: dataset.texts[0], struck: [] }, 1)).toMatchObject([{ row: 0, label: "positive" }]);
});
