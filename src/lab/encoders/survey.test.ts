import { expect, onTestFinished, test, vi } from "vitest";
import { csv, open, TABLE } from "../../data/testing/files";
import { KNOWN_CHECKPOINTS } from "../../models/pretrained/known";
import { RunControl } from "../run";
import { startLab } from "../testing/lab";
import { encoderIn, Sources } from "./sources";
import { survey } from "./survey";

const emptyShelf = { hub: {}, find: async () => undefined, keep: async () => {} };
const lab = startLab({ shelf: emptyShelf, memory: 4e9 });
const phoneLab = startLab({ shelf: emptyShelf, memory: undefined });

async function surveyOf(model: string, rows: number, gigaflops: number, gigabytes: number) {
  const texts = new Array(rows).fill(
    "a tweet of an ordinary length, with some twenty-five word pieces in it, or thereabouts",
  );
  const dataset = {
    texts,
    labels: new Int32Array(rows),
    classes: ["a"],
    unseenClasses: [],
    roles: new Uint8Array(rows),
  };
  const described = await new Sources(emptyShelf).describe(KNOWN_CHECKPOINTS[model]);
  const device = { flopsPerSecond: 1e9 * gigaflops, memory: 1e9 * gigabytes };
  return survey(described, encoderIn({ model, settings: {} }), { dataset, device });
}

test("a known checkpoint's size is at hand with no request", async () => {
  // PyTorch counts 22,713,216, of which the pooler's 147,840 and the token types' 768 are not the lab's.
  expect(await surveyOf("minilm", 100, 50, 8)).toMatchObject({ parameters: 22_564_608, downloadBytes: 91_335_235 });
});

test.each([
  ["minilm", 60, 50, "frozen"],
  ["minilm", 3000, 50, "full"],
  ["roberta", 2000, 50, "top"],
  ["roberta", 100_000, 50, "frozen"],
])("%s on %i rows at %i GFLOP/s: %s is suggested", async (model, rows, gigaflops, mode) => {
  expect((await surveyOf(model, rows, gigaflops, 16)).suggestion.mode).toBe(mode);
});

test("a mode that cannot fit is refused, naming those that can", async () => {
  expect((await surveyOf("roberta", 3000, 50, 16)).refusal).toBeNull();
  expect((await surveyOf("roberta", 3000, 50, 5)).refusal).toMatch(/choose the mode frozen or top/);
  expect(await surveyOf("roberta", 3000, 50, 2)).toMatchObject({
    suggestion: null,
    refusal: expect.stringMatching(/smaller checkpoint/),
  });
});

test("auto holds an encoder only at best quality", () => {
  expect(encoderIn({ model: "auto", settings: {} })).toBeUndefined();
  expect(encoderIn({ model: "auto", settings: { quality: "best" } }).checkpoint).toBe(KNOWN_CHECKPOINTS.minilm);
});

test("training refuses it too, whoever asks", async () => {
  const { dataset } = await open(csv(TABLE));
  const request = { model: "roberta", settings: {}, seed: 1, backend: "cpu" };
  await expect(lab.train(dataset, request, new RunControl(), () => {})).rejects.toThrow(
    /In the mode full.* GB of memory/,
  );
});

test("a device that only grants a 1 GiB heap is refused a mode that needs more", async () => {
  const { Memory } = WebAssembly;
  const spy = vi.spyOn(WebAssembly, "Memory").mockImplementation(function createMemory(descriptor) {
    if (descriptor.maximum > 16_384) throw new RangeError("could not allocate memory");
    return new Memory(descriptor);
  });
  onTestFinished(() => spy.mockRestore());
  const { dataset } = await open(csv(TABLE));
  const request = { model: "roberta", settings: {}, seed: 1, backend: "auto" };
  await expect(phoneLab.train(dataset, request, new RunControl(), () => {})).rejects.toThrow(/choose the mode frozen/);
});

test("resuming MiniLM is forecast near the 1.5 GB that such a run peaked at", async () => {
  const { resumeBytes } = (await surveyOf("minilm", 3000, 50, 8)).forecasts.find(({ mode }) => mode === "full");
  expect(resumeBytes / 1.5e9).toBeCloseTo(1, 0.5);
});
