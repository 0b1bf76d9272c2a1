import { expect, test } from "vitest";
import { csv, file, open, REVIEWS, TABLE, xlsx } from "../../data/testing/files";
import { checkPlan, migratePlan } from "../compare/plan";
import { hashDataset } from "../data-hash";
import { hashFile } from "./files";
import { migrateData } from "./migrate-data";
import { seal } from "./records";

const workbook = await xlsx({ Feb: TABLE.slice(0, 5), Jan: [TABLE[0], ...REVIEWS.slice(4)] });
const replies = csv([
  ["review", "sentiment", "reply", "size"],
  ...REVIEWS.map((row, i) => [...row, `Thank you for writing to us about order ${i}`, i < 6 ? "S" : "L"]),
]);
const hashRows = async (files, options) => hashDataset((await open(files, options)).dataset, async () => {});

test.each([
  ["a sheet", [file(workbook, "a.xlsx")], { sheet: "Jan" }],
  [
    "one file's sheet",
    [file(workbook, "a.xlsx"), file(csv(TABLE), "b.csv")],
    { files: { "a.xlsx": { sheet: "Jan" } } },
  ],
  ["a text column", [file(replies)], { textColumns: ["reply"] }],
  ["both columns", [file(replies)], { textColumns: ["reply"], labelColumn: "size" }],
  ["nothing", [file(replies)], {}],
])("settings of 0.2.0 get %s pinned", async (_, files, expected) => {
  const dataHash = await hashRows(files, expected);
  const plan = checkPlan({ kind: "run", entry: { model: "linear" }, dataHash, labVersion: "0.2.0" });
  expect((await migratePlan(plan, files)).read).toEqual(expected);
  expect((await migratePlan({ ...plan, dataHash: "other data" }, files)).read).toEqual({});
});

test.each([
  ["its counts", false],
  ["a comparison's hash", true],
])("a data set of 0.2.0 and its dependents get their sheet from %s", async (_, hasHash) => {
  const blob = new File([workbook], "a.xlsx");
  const counts = { rows: hasHash ? 0 : 8, classes: 2 };
  const data = { id: "d", kind: "data", fileNames: ["a.xlsx"], files: [await hashFile(blob)], options: {}, ...counts };
  const comparison = { id: "c", kind: "comparison", data: { id: "d", options: {} } };
  const items = new Map([data, comparison].map((item) => [item.id, item]));
  const dataHash = hasHash ? await hashRows(workbook, { sheet: "Jan" }) : undefined;
  const shelf = {
    file: async () => blob,
    content: async () => seal({ plan: { dataHash } }),
    write: async (id, change) => items.set(id, change(items.get(id))),
  };
  await migrateData(shelf, data, [...items.values()]);
  expect(items.get("d")).toMatchObject({ options: { sheet: "Jan" }, labVersion: expect.any(String) });
  expect(items.get("c").data.options).toEqual({ sheet: "Jan" });
});
