import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { openModel } from "../lab/model-file";
import { startHub } from "../models/pretrained/testing/mock-hub";
import { tinyFiles } from "../models/pretrained/testing/tiny-checkpoint";
import { addCompareCommand } from "./compare";
import { addEvaluateCommand } from "./compare-evaluate";
import { addPretrainedCommand } from "./pretrained";
import { addTrainCommand } from "./train";

const folder = mkdtempSync(join(tmpdir(), "sentiment-lab-"));
const at = (name: string) => join(folder, name);
const tiny = tinyFiles();
const tinyConfig = JSON.parse(await tiny["config.json"].text());
const configured = (changes: object) => ({
  ...tiny,
  "config.json": new Blob([JSON.stringify({ ...tinyConfig, ...changes })]),
});
const hub = await startHub({
  "lab/tiny": tiny,
  "lab/ready": tinyFiles({ labels: ["POSITIVE", "NEGATIVE"] }),
  "lab/gpt": configured({ model_type: "gpt2" }),
  "lab/huge": configured({ hidden_size: 4096, intermediate_size: 16_384, num_hidden_layers: 48 }),
});

const CUES = { negative: "awful", positive: "great", neutral: "fine" };
const rows = Object.entries(CUES).flatMap(([label, cue], c) =>
  Array.from({ length: 50 - 15 * c }, (_, n) => `the ${(n * 7919 + c).toString(36)} was ${cue} ${n},${label}`),
);
writeFileSync(at("data.csv"), ["text,label", ...rows].join("\n"));

let homes = 0;
beforeEach(() => {
  vi.stubEnv("HF_ENDPOINT", hub.url);
  vi.stubEnv("HF_TOKEN", "");
  vi.stubEnv("HF_HUB_CACHE", at(`cache${++homes}`));
  hub.requests.length = 0;
  hub.cutting = false;
});
const ownListeners = process.listeners("SIGTERM");
afterAll(() => {
  // A training command handles SIGTERM until the process exits, which would keep Vitest from ending this worker.
  for (const listener of process.listeners("SIGTERM")) {
    if (!ownListeners.includes(listener)) process.off("SIGTERM", listener);
  }
  vi.unstubAllEnvs();
  hub.close();
  rmSync(folder, { recursive: true });
});

/** Runs a command in this process, where the mock hub can answer it. "@" stands for the test's folder. */
async function run(line: string) {
  const program = new Command().exitOverride();
  for (const add of [addTrainCommand, addCompareCommand, addEvaluateCommand, addPretrainedCommand]) add(program);
  const spies = [process.stdout, process.stderr].map((stream) => vi.spyOn(stream, "write").mockReturnValue(true));
  try {
    const words = `${line} --json`.split(" ").map((word) => word.replace("@", `${folder}/`));
    await program.parseAsync(words, { from: "user" });
    const [out, said] = spies.map((spy) => spy.mock.calls.map(([text]) => text).join(""));
    return { result: JSON.parse(out), said };
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}

const QUICK = "--threads 1 --backend cpu --set mode=frozen";
const train = (checkpoint: string, more = "") =>
  run(`train @data.csv --model minilm ${QUICK} --set checkpoint=${checkpoint}${more}`);
const fetchedWeights = () => hub.requests.some((path) => path.endsWith(".safetensors"));

test("a checkpoint is costed, downloaded once, and then equals its folder", async () => {
  const first = await train("lab/tiny");
  expect(first.said).toMatch(/frozen: about .* GB \(chosen\).*Downloading lab\/tiny \(1 MB\)/s);
  hub.requests.length = 0;
  mkdirSync(at("folder"));
  for (const [name, blob] of Object.entries(tiny))
    writeFileSync(at(`folder/${name}`), Buffer.from(await blob.arrayBuffer()));
  for (const again of ["lab/tiny", "@folder"])
    expect((await train(again)).result.confusion).toEqual(first.result.confusion);
  expect(hub.requests).toEqual([]);
});

test.each([
  ["lab/gpt", /architecture "gpt2"/],
  ["lab/none", /no public model "lab\/none"/],
  ["lab/huge", /needs about .* GB of memory/],
  ["@nowhere", /no folder/],
])("%s is refused before any weights are fetched", async (name, message) => {
  await expect(train(name)).rejects.toThrow(message);
  expect(fetchedWeights()).toBe(false);
});

test("with no connection, it says so", async () => {
  const gone = await startHub({});
  gone.close();
  vi.stubEnv("HF_ENDPOINT", gone.url);
  await expect(train("lab/tiny")).rejects.toThrow(/cannot be reached/);
});

test("a download that is cut off leaves nothing of that file, and can be tried again", async () => {
  hub.cutting = true;
  await expect(train("lab/tiny")).rejects.toThrow(/cut off in model.safetensors/);
  expect(readdirSync(at(`cache${homes}/models--lab--tiny/blobs`))).toHaveLength(2);
  hub.cutting = false;
  expect((await train("lab/tiny")).result.model).toBe("minilm");
});

test("a settings file downloads only with --download", async () => {
  const entries = [{ model: "bayes" }, { model: "minilm", settings: { checkpoint: "lab/tiny", mode: "frozen" } }];
  writeFileSync(at("board.json"), JSON.stringify({ kind: "leaderboard", backend: "cpu", entries }));
  const replay = "compare @data.csv --replay @board.json --threads 1";
  await expect(run(replay)).rejects.toThrow(/add --download/);
  expect(hub.requests).toEqual([]);
  expect((await run(`${replay} --download`)).result.map(({ model }) => model).sort()).toEqual(["bayes", "minilm"]);
});

test("auto at best quality blends an encoder in, and its file needs no checkpoint", async () => {
  const { result } = await run(
    `train @data.csv ${QUICK} --set quality=best --set checkpoint=lab/tiny --out @auto.slab`,
  );
  expect(result.members.map(({ name }) => name)).toContain("MiniLM");
  rmSync(at(`cache${homes}`), { recursive: true });
  hub.requests.length = 0;
  expect((await run("evaluate @auto.slab @data.csv")).result.accuracy).toBeGreaterThan(0.9);
  expect(hub.requests).toEqual([]);
});

test("a ready classifier is tested on train's test rows by class name, and has no score without data", async () => {
  const linear = (await run("train @data.csv --model bayes")).result;
  const { result } = await run("pretrained lab/ready @data.csv --threads 1");
  const [negative, neutral, positive] = linear.perClass.map(({ support }) => support);
  expect(result.classes).toEqual(["POSITIVE", "NEGATIVE", "neutral"]);
  expect(result.perClass.map(({ support }) => support)).toEqual([positive, negative, neutral]);
  expect(result.majority.label).toBe("NEGATIVE");

  const untested = await run("pretrained lab/ready --threads 1 --out @ready.slab");
  expect(Object.keys(untested.result)).toEqual(["model", "classes", "parameters"]);
  expect(openModel(readFileSync(at("ready.slab"))).report.rows.test).toBe(0);
  expect((await run("evaluate @ready.slab @data.csv")).result).toMatchObject({ rows: rows.length, home: null });
});

test("a ready classifier is not fetched for data with other classes, nor a bare encoder at all", async () => {
  await expect(run("pretrained lab/ready @data.csv --rename positive=joy")).rejects.toThrow(/rename your labels/);
  await expect(run("pretrained lab/tiny --out @x.slab")).rejects.toThrow(/not a classifier/);
  expect(fetchedWeights()).toBe(false);
});
