import { expect, test } from "vitest";
import { inspectData } from "../lab/inspect";
import { carryOptions } from "./carry-options";
import { markOf } from "./corrections";
import { loadTables } from "./load-tables";
import { csv, file, REVIEWS, TABLE, xlsx } from "./testing/files";

const parse = async (files, options) => (await loadTables(files, options, () => {})).map(({ table }) => table);

/** Applies each change in turn, as the Data step does. */
async function changeParsing(files, options, ...changes) {
  let carried = { options, suspended: [] };
  for (const change of changes) {
    const { summary } = await inspectData(files, carried.options);
    const changed = { ...carried, options: { ...carried.options, ...change } };
    carried = carryOptions(changed, summary, await parse(files, carried.options), await parse(files, changed.options));
  }
  return { ...carried, ...(await inspectData(files, carried.options)) };
}

const LABELS = ["déçu", "fâché", "ravi"];
const FRENCH = [
  ["Évaluation", "Détail", "Équipe", "Créé"],
  ...[...REVIEWS, ...REVIEWS].map(([text], row) => [
    LABELS[row % 3],
    `${text} à ${row} €`,
    `é${row % 8}`,
    `2024-03-${row + 5}`,
  ]),
];
const garble = (text) => Buffer.from(text).toString("latin1");

test("another encoding keeps the columns, the label mapping and the corrections, under their new spellings", async () => {
  const files = [file(csv(FRENCH))];
  const parsing = { encoding: "windows-1252" };
  const [table] = await parse(files, parsing);
  const [labelColumn, textColumn, groupColumn] = table.columns;
  const options = {
    ...parsing,
    textColumns: [textColumn],
    labelColumn,
    groupColumn,
    labels: { [garble("fâché")]: garble("déçu"), ravi: "content" },
    corrections: [{ ...markOf({ table, label: 0 }, 2), label: garble("déçu") }],
  };
  const { summary, dataset, ...carried } = await changeParsing(files, options, { encoding: "utf-8" });
  expect(carried.options).toMatchObject({ textColumns: ["Détail"], labelColumn: "Évaluation", groupColumn: "Équipe" });
  expect(summary.labels.map(({ className }) => className)).toEqual(["déçu", "déçu", "content"]);
  expect([dataset.labels[2], dataset.corrected[2]].map((index) => dataset.classes[index])).toEqual(["content", "déçu"]);
});

test("a wrong separator suspends the set-up, and the right one restores it", async () => {
  const files = [file(csv(FRENCH))];
  const options = { labelColumn: "Évaluation", labels: { fâché: "déçu" }, splitByDate: true, minClassRows: 2 };
  const wrong = await changeParsing(files, options, { separator: "pipe" });
  expect(wrong.options).toEqual({ separator: "pipe", minClassRows: 2 });
  const right = await changeParsing(
    files,
    options,
    { separator: "pipe" },
    { separator: "tab" },
    { separator: "comma" },
  );
  expect(right.options).toEqual({ ...options, separator: "comma", dateColumn: "Créé" });
  expect(right.suspended).toEqual([]);
});

test("a column of one sheet is not matched by index in another", async () => {
  const other = [["kind", "comment"], ...REVIEWS.map(([text, label]) => [label, text])];
  const files = [file(await xlsx({ first: TABLE, second: other }), "book.xlsx")];
  const options = { sheet: "first", labelColumn: "label", labels: { positive: "good" } };
  const { summary } = await changeParsing(files, options, { sheet: "second" });
  expect([summary.labelColumn, ...summary.classes.map(({ name }) => name)]).toEqual(["kind", "negative", "positive"]);
  expect((await changeParsing(files, options, { sheet: "second" }, { sheet: "first" })).options).toEqual(options);
});
