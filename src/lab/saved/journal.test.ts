import { isDeepStrictEqual } from "node:util";
import { expect, test } from "vitest";
import { csv, open, TABLE } from "../../data/testing/files";
import { tinyFiles } from "../../models/pretrained/testing/tiny-checkpoint";
import { RunControl } from "../run";
import { startLab } from "../testing/lab";
import { Journal } from "./journal";
import { withArrays, withBlobs } from "./large-arrays";
import { seal, unseal } from "./records";

let findCheckpoint: () => Promise<unknown>;
const lab = startLab({ shelf: { find: () => findCheckpoint() } });

const { dataset } = await open(csv(TABLE));
const request = { model: "minilm", settings: { epochs: 3, learningRate: 0.01 }, seed: 1, backend: "cpu" };

/** Trains as a new worker would, from what is stored, and stores its progress there. */
async function train(stored, find = async () => tinyFiles()) {
  findCheckpoint = find;
  const journal = await Journal.open(
    {
      contentsOf: async () => structuredClone(stored),
      write: async (_id, _change, { contents }) => Object.assign(stored, structuredClone(contents)),
    },
    "job",
  );
  const events = [];
  const onEvent = (event) => events.push(event);
  const { test: tested } = await journal.train(
    "",
    (resumeFrom, onSavepoint) => lab.train(dataset, { ...request, resumeFrom }, new RunControl(), onEvent, onSavepoint),
    onEvent,
  );
  return {
    probabilities: tested.probabilities,
    firstEpoch: Math.ceil(events.find(({ progress }) => progress).progress.point.epoch),
    notices: events.filter(({ type }) => type === "notice").map(({ message }) => message),
  };
}

const afterTwo = {};
const unbroken = await train(afterTwo);
const STARTED_AGAIN = { ...unbroken, notices: [expect.stringContaining("started again from the beginning")] };

test.each([
  ["its checkpoint is gone", async () => undefined, "not on this device"],
  ["memory is short", async () => new Float32Array(2 ** 45), "not enough memory"],
  ["the network is down", () => Promise.reject(new TypeError("Failed to fetch")), "Failed to fetch"],
])("a run that cannot go on while %s keeps its progress", async (_, find, words) => {
  const stored = structuredClone(afterTwo);
  await expect(train(stored, find)).rejects.toThrow(words);
  expect(await train(stored)).toEqual({ ...unbroken, firstEpoch: 3 });
});

test("a savepoint with one bit changed is not used", async () => {
  const stored = structuredClone(afterTwo);
  new Uint8Array(stored.savepoint.value.savepoint.fit.learner.arrays["head.output.value"].buffer)[2] ^= 1;
  expect(await train(stored)).toEqual(STARTED_AGAIN);
});

test.each([
  ["another version", ({ origin }) => Object.assign(origin, { labVersion: "0.0.0" })],
  ["a model of another shape", ({ fit }) => delete fit.learner.arrays["head.output.mean"]],
])("a savepoint from %s is not used", async (_, change) => {
  const { value } = structuredClone(afterTwo.savepoint);
  change(value.savepoint);
  expect(await train({ savepoint: seal(value) })).toEqual(STARTED_AGAIN);
});

test("large arrays are stored as blobs, and come back whole or not at all", async () => {
  const weights = Float32Array.from({ length: 200_001 }, (_, i) => i / 7).subarray(1);
  const value = { trained: [{ weights, terms: ["a", "b"], loss: Number.POSITIVE_INFINITY }], rows: Int32Array.of(3) };
  const stored = await withBlobs(seal(value));
  const [member] = stored.value.trained;
  expect(member.weights).toBeInstanceOf(Blob);
  expect(isDeepStrictEqual(unseal(await withArrays(stored)), value)).toBe(true);

  member.weights = member.weights.slice(1);
  expect(unseal(await withArrays(stored))).toBeUndefined();
});
