import { expect, test } from "vitest";
import { RunControl } from "./control";
import { trainLoop } from "./loop";

/** Eight one-row steps an epoch. Its single validation row has the loss that `lossAt(steps)` gives. */
function scripted(
  lossAt,
  { epochs = 20, patience = 3, onStep = () => {}, converged = false, changes = () => ({}) } = {},
) {
  const control = new RunControl();
  const log = { steps: 0, plateaus: [], progress: [] };
  const learner = {
    *epoch() {
      for (let i = 0; i < 8; i++) {
        onStep(++log.steps, control);
        yield 1;
      }
    },
    takeTally: async () => ({ loss: 1, correct: 1 }),
    async *validationLogits() {
      yield Float32Array.of(0, Math.log(Math.expm1(lossAt(log.steps))));
    },
    onPlateau: () => log.plateaus.push(log.steps),
    hasConverged: () => converged,
    snapshot: async () => ({ terms: {}, arrays: { steps: Float32Array.of(log.steps) } }),
    ...changes(log),
  };
  const done = trainLoop({
    learner,
    settings: { epochs, patience, classBalance: 1 },
    trainRows: 8,
    validationLabels: Int32Array.of(0),
    classWeights: Float32Array.of(1, 1),
    control,
    onProgress: (progress) => log.progress.push(progress),
  });
  return { done, log, control };
}

const bestAt10 = (steps) => 0.5 + Math.abs(steps - 10) / 10;

test("keeps the best weights, slows on each stalled epoch, and gives up after three", async () => {
  const { done, log } = scripted(bestAt10);
  const { state, summary } = await done;
  expect(state.arrays.steps[0]).toBe(10);
  expect(summary).toMatchObject({ bestEpoch: 1.25, endedBy: "patience" });
  expect(log.plateaus).toEqual([18, 26]);
  expect(log.steps).toBe(34);
  expect(log.progress.at(-1).secondsLeft).toBe(0);
});

test("validates four times an epoch, until the last epoch", async () => {
  const { summary } = await scripted((steps) => 1 / steps, { epochs: 1 }).done;
  const validated = summary.curve.filter((point) => point.validationLoss !== undefined);
  expect(validated.map((point) => point.epoch)).toEqual([0.25, 0.5, 0.75, 1]);
  expect(validated[1].validationLoss).toBeCloseTo(0.25, 5);
  expect(summary.endedBy).toBe("epochs");
});

test("ends when the learner has converged", async () => {
  const { done, log } = scripted(bestAt10, { converged: true });
  expect([(await done).summary.endedBy, log.steps]).toEqual(["convergence", 8]);
});

test.each([
  [1, 1],
  [15, 10],
])("Stop in step %i takes no further step and keeps step %i", async (stopAt, kept) => {
  const { done, log } = scripted(bestAt10, { onStep: (step, control) => step === stopAt && control.stop() });
  const { state, summary } = await done;
  expect([log.steps, state.arrays.steps[0], summary.endedBy]).toEqual([stopAt, kept, "user"]);
});

test("Pause holds training until Resume", async () => {
  const { done, log, control } = scripted(bestAt10, { onStep: (step, control) => step === 3 && control.pause() });
  await new Promise((resolve) => setTimeout(resolve, 50));
  expect(log.steps).toBe(3);
  control.resume();
  expect((await done).summary.endedBy).toBe("patience");
});

test.each([
  ["the validation loss", (steps) => (steps > 10 ? Number.NaN : 1 / steps), () => ({})],
  [
    "the training loss",
    (steps) => 1 / steps,
    (log) => ({ takeTally: async () => ({ loss: log.steps > 10 ? Number.POSITIVE_INFINITY : 1, correct: 1 }) }),
  ],
  [
    "a weight alone",
    (steps) => 1 / steps,
    (log) => ({
      snapshot: async () => ({ arrays: { steps: Float32Array.of(log.steps > 10 ? Number.NaN : log.steps) } }),
    }),
  ],
])("when %s stops being a number, the best weights from before are kept", async (_, lossAt, changes) => {
  const { state, summary } = await scripted(lossAt, { changes }).done;
  expect([state.arrays.steps[0], summary.bestEpoch, summary.endedBy]).toEqual([10, 1.25, "divergence"]);
  expect(summary.curve.flatMap(Object.values).every(Number.isFinite)).toBe(true);
});

test("a loss that never was a number ends the run with a message", async () => {
  await expect(scripted(() => Number.NaN).done).rejects.toThrow(/lower learning rate/);
});
