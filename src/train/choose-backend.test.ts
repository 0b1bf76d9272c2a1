import { expect, test, vi } from "vitest";
import { chooseBackend } from "./choose-backend";

/** The CPU trains 1,000 rows a second with a loss of 0.7. A GPU that is not described fails to start. */
function contest(gpus, changes = {}) {
  const engine = (name, traits) => ({ name, loss: 0.7, rowsPerSecond: 1000, dispose: vi.fn(), ...traits });
  const engines = Object.fromEntries(Object.entries(gpus).map(([name, traits]) => [name, engine(name, traits)]));
  const start = vi.fn(async (name) => engines[name] ?? Promise.reject(new Error("it is not available here")));
  const trial = async ({ loss, rowsPerSecond }) => ({ loss, rowsPerSecond });
  const choice = chooseBackend({ request: "auto", cpu: engine("cpu"), expectedRows: 1e6, start, trial, ...changes });
  return { choice, engines, start };
}

test.each([
  ["a faster GPU wins", { webgpu: { rowsPerSecond: 3000 } }, "webgpu", /3.0 times as fast as the CPU/],
  ["a slower GPU loses", { webgpu: { rowsPerSecond: 500 } }, "cpu", /2.0 times as fast as WebGPU/],
  ["an emulated GPU never wins", { webgpu: { rowsPerSecond: 9000, emulated: true } }, "cpu", /emulated/],
  ["a wrong GPU never wins", { webgpu: { rowsPerSecond: 9000, loss: 0 } }, "cpu", /wrong numbers/],
  ["nor one that gives NaN", { webgpu: { rowsPerSecond: 9000, loss: Number.NaN } }, "cpu", /wrong numbers/],
  ["a missing GPU falls to the next", { webgl: { rowsPerSecond: 2000 } }, "webgl", /2.0 times/],
  ["where neither GPU starts, the CPU trains", {}, "cpu", /WebGPU .*not available.*WebGL .*not available/],
])("%s", async (_, gpus, winner, reason) => {
  const { choice, engines } = contest(gpus);
  expect(await choice).toMatchObject({ engine: { name: winner }, reason: expect.stringMatching(reason) });
  for (const [name, { dispose }] of Object.entries(engines))
    expect(dispose).toHaveBeenCalledTimes(name === winner ? 0 : 1);
});

test("a short job starts no GPU", async () => {
  const { choice, start } = contest({ webgpu: { rowsPerSecond: 9000 } }, { expectedRows: 2000 });
  expect((await choice).engine.name).toBe("cpu");
  expect(start).not.toHaveBeenCalled();
});

test("a GPU that was asked for is used though emulated and slow, and refused if it is wrong or missing", async () => {
  const request = { request: "webgpu" };
  expect((await contest({ webgpu: { rowsPerSecond: 1, emulated: true } }, request).choice).engine.name).toBe("webgpu");
  await expect(contest({ webgpu: { loss: 0.8 } }, request).choice).rejects.toThrow(/WebGPU.*wrong numbers/);
  await expect(contest({}, request).choice).rejects.toThrow(/WebGPU.*not available/);
});
