import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { textSettings } from "../../text/settings";
import { SessionInsight } from "./insight";
import { SpareTime, Superseded } from "./jobs";

const defaults = textSettings.parse({});
const TEXTS = [
  "Late AGAIN, no bag",
  "I don’t know (a.k.a. meh)",
  "again  late",
  "服务很好",
  `${"word ".repeat(200)}late`,
];

function open() {
  const labels = Int32Array.of(0, 1, 1, 1, 0);
  const dataset = { texts: TEXTS, labels, classes: ["a", "b"], unseenClasses: [], roles: new Uint8Array(5) };
  const spareTime = new SpareTime();
  const loadVectors = vi.fn();
  return { insight: new SessionInsight(dataset, spareTime, loadVectors), spareTime, loadVectors };
}

test.each([
  ["", null, [0, 1, 2, 3, 4]],
  ["again late", null, [0, 2]],
  ["late", 0, [0, 4]],
  ['"again late"', null, [2]],
  ["don't", null, [1]],
  ["(a.k", null, [1]],
  [".*", null, []],
  ["很好", null, [3]],
])("a search for %j in class %s finds rows %j", async (search, label, rows) => {
  expect([...(await open().insight.findRows({ search, label }, null))]).toEqual(rows);
});

test("a search keeps to the rows of a finding or a term", async () => {
  const { insight } = open();
  expect([...(await insight.findRows({ search: "late", label: null }, Int32Array.of(4, 3, 0)))]).toEqual([4, 0]);
  expect([...(await insight.findRows({ search: "", label: null }, { term: "no", settings: defaults }))]).toEqual([0]);
});

test("excerpts mark a search or a term in the original, and skip to a late match", () => {
  const { insight } = open();
  const parts = (row, mark) => insight.excerpts([row], mark, 20)[0].parts;
  expect(parts(0, "again bag")).toEqual(["Late ", "AGAIN", ", no ", "bag", ""]);
  expect(parts(1, { term: "do not", settings: defaults })).toEqual(["I ", "don’t", " know (a.k.a. meh)"]);
  expect(parts(4, "late")).toEqual(["…word ", "late", ""]);
});

test("a newer search or newer settings cancel the older", async () => {
  const { insight, loadVectors } = open();
  const [oldSearch, newSearch, oldProfile, newProfile] = await Promise.allSettled([
    insight.findRows({ search: "l", label: null }, null),
    insight.findRows({ search: "bag", label: null }, null),
    insight.profile(defaults),
    insight.profile({ ...defaults, lowerCase: false }),
  ]);
  expect([oldSearch, oldProfile]).toMatchObject([
    { reason: expect.any(Superseded) },
    { reason: expect.any(Superseded) },
  ]);
  expect(newSearch).toMatchObject({ value: Int32Array.of(0) });
  expect(newProfile).toMatchObject({
    value: { tellingWords: expect.arrayContaining([expect.objectContaining({ term: "AGAIN" })]) },
  });
  expect(loadVectors).not.toHaveBeenCalled();
});

test("the profile waits while the worker is claimed, and a search does not", async () => {
  const { insight, spareTime } = open();
  spareTime.claim("training");
  const profile = insight.profile(defaults);
  expect(await insight.findRows({ search: "bag", label: null }, null)).toHaveLength(1);
  expect(await Promise.race([profile, sleep(100, "waiting")])).toBe("waiting");
  spareTime.release("training");
  expect((await profile).rows).toBe(5);
});

test("vectors that failed to load are asked for again", async () => {
  const { insight, loadVectors } = open();
  loadVectors.mockRejectedValueOnce(new Error("offline"));
  loadVectors.mockResolvedValue({ width: 1, get: () => Float32Array.of(1) });
  await expect(insight.coverage(defaults)).rejects.toThrow("offline");
  expect((await insight.coverage(defaults)).after).toBe(1);
});
