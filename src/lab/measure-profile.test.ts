import { afterEach, expect, test, vi } from "vitest";
import type { Engine, KernelProfile } from "../ops/engine";
import { profileSteps } from "./measure-profile";

afterEach(() => vi.restoreAllMocks());

/** Each call queues half a step, in 3 ms and 10 dispatches. Each wait takes 100 ms and one dispatch. */
function profileMockEngine(totals: KernelProfile[]) {
  let [now, dispatchCount] = [0, 0];
  vi.spyOn(performance, "now").mockImplementation(() => now);
  const engine = {
    dispatches: () => dispatchCount,
    async profileKernels(work: () => void) {
      work();
      return totals;
    },
  } as Engine;
  const enqueue = () => {
    now += 3;
    dispatchCount += 10;
    return 0.5;
  };
  return profileSteps(engine, 0.3, enqueue, async () => {
    now += 100;
    dispatchCount++;
  });
}

test("a profile is for one step, excludes the wait for the GPU, and puts the costliest kernel first", async () => {
  const profile = await profileMockEngine([
    { name: "adam", dispatchCount: 4, workgroupCount: 400, milliseconds: 2 },
    { name: "scan", dispatchCount: 8, workgroupCount: 64, milliseconds: 12 },
  ]);
  expect(profile).toEqual({
    hostMilliseconds: 6,
    gpuMilliseconds: 3.5,
    dispatchCount: 20,
    kernels: [
      { name: "scan", dispatchCount: 2, workgroupCount: 16, milliseconds: 3 },
      { name: "adam", dispatchCount: 1, workgroupCount: 100, milliseconds: 0.5 },
    ],
  });
});

test("without timestamps there is no GPU time, and kernels are sorted by workgroups", async () => {
  const { gpuMilliseconds, kernels } = await profileMockEngine([
    { name: "scan", dispatchCount: 8, workgroupCount: 64, milliseconds: undefined },
    { name: "adam", dispatchCount: 4, workgroupCount: 400, milliseconds: undefined },
  ]);
  expect(gpuMilliseconds).toBeUndefined();
  expect(kernels.map(({ name }) => name)).toEqual(["adam", "scan"]);
});
