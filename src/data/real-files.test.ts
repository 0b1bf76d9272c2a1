import { existsSync, readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { openRows } from "./open-rows";
import { slices } from "./streams";
import { cellsOf, readTable } from "./table";
import { file, open, read, records } from "./testing/files";

const ROOT = "../shared";
const list = (folder: string) => (existsSync(`${ROOT}/${folder}`) ? readdirSync(`${ROOT}/${folder}`) : []);
const load = (path: string) => file(readFileSync(`${ROOT}/${path}`), path);
const textOf = (path: string) => readFileSync(`${ROOT}/${path}`, "utf8");

describe.skipIf(!existsSync(ROOT))(`real files (skipped without ${ROOT})`, () => {
  test.each(["inputs", "exports"])("each file in %s gives its expected rows or refusal", async (directory) => {
    const inputs = list(directory).filter((name) => !/\.(expected\.jsonl|refusal\.txt)$/.test(name));
    expect(inputs.length).toBeGreaterThan(0);
    for (const name of inputs) {
      const stem = `${directory}/${name.split(".")[0]}`;
      const rows = read([load(`${directory}/${name}`)]);
      if (existsSync(`${ROOT}/${stem}.refusal.txt`))
        await expect(rows, name).rejects.toThrow(textOf(`${stem}.refusal.txt`).trim());
      else {
        const expected = textOf(`${stem}.expected.jsonl`)
          .trim()
          .split("\n")
          .map((line) => JSON.parse(line));
        expect(await rows, name).toEqual(expected.map(({ text, label }) => [text, label]));
      }
    }
  });

  test("the cells of csv-spectrum come out right", async () => {
    const names = list("data/csv-spectrum/csvs");
    expect(names).toHaveLength(11);
    for (const name of names) {
      const chunks = slices(load(`data/csv-spectrum/csvs/${name}`).bytes, 7);
      const table = await readTable(await openRows({ name, chunks }, {}, 10));
      const grid = [table.columns, ...Array.from({ length: table.length }, (_, row) => cellsOf(table, row))];
      expect(records(grid), name).toEqual(
        JSON.parse(textOf(`data/csv-spectrum/json/${name.replace(".csv", ".json")}`)),
      );
    }
  });

  test.each([
    ["airline/Tweets.csv", "text", "airline_sentiment", [9178, 3099, 2363]],
    ["clothing/reviews.csv.zip", "Review Text", "Recommended IND", [4101, 18540]],
    ["hate/train.csv", "tweet", "label", [29720, 2242]],
    ["sentiment140/sample-20000.csv", "column 6", "column 1", [9999, 10001]],
    ["sentiment140/testdata.manual.2009.06.14.csv", "column 6", "column 1", [177, 139, 182]],
    ["skytrax/seat.csv", "content", "recommended", [800, 458]],
    ["dair-emotion/train.txt", "column 1", "column 2", [2159, 1937, 5362, 1304, 4666, 572]],
    ["emoint/", "column 2", "column 3", [1701, 2252, 1616, 1533]],
    ["tweeteval/emotion/", "text", "label", [2118, 1163, 445, 1326]],
  ])("%s opens with no option", async (path, text, label, counts) => {
    const paths = path.endsWith("/") ? list(`data/${path}`).map((name) => path + name) : [path];
    const { summary } = await open(paths.map((each) => load(`data/${each}`)));
    expect([summary.textColumns, summary.labelColumn, summary.classes.map(({ rows }) => rows)]).toEqual([
      [text],
      label,
      counts,
    ]);
  });
});
