// Runs the built command on Dawn, with Chromium's software Vulkan driver: build first with `npm run build`.
import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { afterAll, describe, expect, test } from "vitest";
import { bin } from "../../package.json";
import { findSwiftShaderEnvironment } from "../../scripts/find-browsers";

const swiftShader = findSwiftShaderEnvironment();
const directory = mkdtempSync(join(tmpdir(), "sentiment-lab-"));
afterAll(() => rmSync(directory, { recursive: true }));
const sampleLines = readFileSync("dist/site/generated/sample.csv", "utf8").split("\n");
writeFileSync(join(directory, "slice.csv"), sampleLines.filter((_, line) => line % 40 === 0).join("\n"));

function runCommand(args, environment = swiftShader) {
  const options = { cwd: directory, env: { ...process.env, XDG_CACHE_HOME: directory, ...environment } };
  return promisify(execFile)(process.execPath, [resolve(bin["sentiment-lab"]), ...args, "--json"], options);
}

async function readJsonLines(args, backend) {
  const { stdout } = await runCommand([...args, "--backend", backend]);
  return stdout.trim().split("\n").map(JSON.parse);
}

const expectWithinTolerance = (actual, expected) =>
  expect(actual).toEqual(expected.map((value) => expect.closeTo(value, 3)));

// In CI a missing driver is a failure, and not a reason to skip.
describe.skipIf(!swiftShader && process.env.CI !== "true")("--backend webgpu", () => {
  test("trains and scores the test rows", async () => {
    const settings = ["epochs=1", "units=8", "embeddingWidth=8", "wordVectors=random", "learningRate=0.05"];
    const args = ["train", "slice.csv", "--model", "bilstm", "--out", "model.slab", "--save-settings", "run.json"];
    const [report] = await readJsonLines([...args, ...settings.flatMap((setting) => ["--set", setting])], "webgpu");
    expect(report).toMatchObject({ backend: "webgpu", scoringBackend: "webgpu" });
  });

  test("replays a run on its own kernels after the device is tuned differently", async () => {
    const readJson = (...path) => JSON.parse(readFileSync(join(directory, ...path), "utf8"));
    const [cacheFile] = readdirSync(join(directory, "sentiment-lab"));
    const tuning = readJson("sentiment-lab", cacheFile);
    expect(readJson("run.json").kernels).toEqual(tuning.kernelChoices);
    // The remaining tests run on these.
    Object.assign(tuning.kernelChoices, { "scan.training": "resident", "scan.inference": "resident" });
    writeFileSync(join(directory, "sentiment-lab", cacheFile), JSON.stringify(tuning));
    await runCommand(["train", "slice.csv", "--replay", "run.json", "--save-settings", "replay.json"]);
    expect(readJson("replay.json")).toEqual(readJson("run.json"));
    expect(readJson("replay.json").kernels["scan.training"]).toBe("streamed");
  });

  test("predicts as the CPU does", async () => {
    const args = ["predict", "model.slab", "slice.csv"];
    const [onGpu, onCpu] = [await readJsonLines(args, "webgpu"), await readJsonLines(args, "cpu")];
    expect(onGpu.map(({ backend }) => backend)).toEqual(Array(75).fill("webgpu"));
    const [actual, expected] = [onGpu, onCpu].map((rows) => rows.map(({ probabilities }) => probabilities.positive));
    expect(Math.max(...expected) - Math.min(...expected)).toBeGreaterThan(0.01);
    expectWithinTolerance(actual, expected);
  });

  test("explains as the CPU does, which is what a short job uses by default", async () => {
    const args = ["explain", "model.slab", "the food was not good"];
    const [[onGpu], [onCpu]] = [await readJsonLines(args, "webgpu"), await readJsonLines(args, "auto")];
    expect([onGpu.backend, onCpu.backend]).toEqual(["webgpu", "cpu"]);
    const [actual, expected] = [onGpu, onCpu].map(({ tokens }) => tokens.map(({ weight }) => weight));
    expect(Math.max(...expected.map(Math.abs))).toBeGreaterThan(0.002);
    expectWithinTolerance(actual, expected);
  });

  test("is refused, before any output, where there is no adapter", async () => {
    const args = ["predict", "model.slab", "slice.csv", "--backend", "webgpu"];
    await expect(runCommand(args, { VK_ICD_FILENAMES: join(directory, "missing.json") })).rejects.toMatchObject({
      stdout: "",
      stderr: expect.stringMatching(/^WebGPU cannot be used \(it is not available here\)/),
    });
  });
});
