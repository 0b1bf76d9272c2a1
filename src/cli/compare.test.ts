// Runs the built command, as a user would: build first with `npm run build`.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { bin } from "../../package.json";

const folder = mkdtempSync(join(tmpdir(), "sentiment-lab-"));

function run(command) {
  return spawnSync(process.execPath, [resolve(bin["sentiment-lab"]), ...command.split(" ")], {
    cwd: folder,
    encoding: "utf8",
  });
}

function json(command) {
  const { status, stdout, stderr } = run(`${command} --json`);
  expect(status, stderr).toBe(0);
  return { result: JSON.parse(stdout), stderr };
}

beforeAll(() => {
  const [header, ...rows] = readFileSync("dist/site/generated/sample.csv", "utf8").split("\n");
  writeFileSync(join(folder, "phones.csv"), [header, ...rows.slice(0, 300)].join("\n"));
  writeFileSync(join(folder, "food.csv"), [header, ...rows.slice(2000, 2200)].join("\n"));
});
afterAll(() => rmSync(folder, { recursive: true }));

test("compare prints what train does, both replay their settings, and the saved leader scores another file", () => {
  const flags = "--seed 3 --test-share 0.3 --set stem=true --rename negative=bad";
  const trained = json(`train phones.csv --model linear ${flags} --save-settings run.json`).result;
  const compared = json(
    `compare phones.csv --models linear ${flags} --save-settings board.json --out best.slab`,
  ).result;
  const { classes, confusion, macroF1, settings } = trained;
  expect([classes.includes("bad"), trained.rows.test, settings.stem]).toEqual([true, 90, true]);
  expect(Object.keys(compared[0])).toEqual(expect.arrayContaining([...Object.keys(trained), "auc"]));
  const same = { classes, confusion, macroF1, settings };
  expect(compared).toMatchObject([same]);

  const replayed = json("train phones.csv --replay run.json");
  expect(replayed.result).toMatchObject(same);
  expect(replayed.stderr).not.toContain("data differs");
  expect(json("compare food.csv --replay board.json").stderr).toContain("data differs");

  const away = json("evaluate best.slab food.csv --rename negative=bad").result;
  expect(away).toMatchObject({ rows: 200, classes, unseenClasses: [], home: { macroF1: { value: macroF1 } } });
});

test.each([
  ["compare phones.csv", /name the models/],
  ["compare phones.csv --models linear --replay board.json", /cannot be used with/],
  ["compare phones.csv --models linear --save-settings ./phones.csv", /uses that file already/],
  ["train phones.csv --replay phones.csv", /not JSON/],
])("%s exits with 2 and one line", (command, words) => {
  const { status, stdout, stderr } = run(command);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(/^.+\.\n$/);
  expect(stderr).toMatch(words);
});
