import { expect, test, vi } from "vitest";
import { kernel } from "../kernel";
import { createRegion } from "./buffer-pool";
import { DeviceQueue } from "./device-queue";
import { Health } from "./health";
import { implement } from "./program";
import { DEFAULT_MAX_WORK, Recorder } from "./recorder";

const GROUPS = 1000;

test("cuts a long launch into submissions within the budget, which run each workgroup once", async () => {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  const workEach = DEFAULT_MAX_WORK / 300;
  const counter = implement(kernel("count", { visits: "out" }), {
    sources: ["fn run(group: i32, lane: i32) { if (lane == 0) { visits[group] += 1; } }"],
    workgroups: () => GROUPS,
    work: () => GROUPS * workEach,
  });
  const visits = createRegion(device, 4 * (GROUPS + 1));
  const queue = new DeviceQueue(device, new Health(device));
  const dispatch = vi.spyOn(GPUComputePassEncoder.prototype, "dispatchWorkgroups");
  const submit = vi.spyOn(device.queue, "submit");
  const recorder = new Recorder(device, queue);
  recorder.add(counter.plan({ visits })[0]);
  recorder.submit();
  await queue.waitUntilIdle();
  expect(dispatch.mock.calls.map(([across, down]) => across * down)).toEqual([300, 300, 300, 100]);
  expect(submit).toHaveBeenCalledTimes(4);
  vi.restoreAllMocks();
  expect([...new Float32Array(await queue.read(visits))]).toEqual([...Array(GROUPS).fill(1), 0]);
  device.destroy();
});
