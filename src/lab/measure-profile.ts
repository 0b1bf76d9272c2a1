import type { Engine, KernelProfile } from "../ops/engine";

/** Steps queued between two waits for the GPU: too few for a full queue to block the host. */
const STEPS_PER_BURST = 4;

/** Every figure is the mean for one step. */
export interface StepProfile {
  /** Time spent building and submitting a step, without any wait for the GPU. */
  hostMilliseconds: number;
  /** The sum over all kernels. Undefined on an adapter without `timestamp-query`. */
  gpuMilliseconds?: number;
  dispatchCount: number;
  /** Sorted by GPU time, or by workgroups on an adapter without `timestamp-query`. */
  kernels: KernelProfile[];
}

/** Work that is set up and warmed up. */
export interface GpuWorkload {
  /** Units of work a second, over about `seconds`. */
  measureRate(seconds: number): Promise<number>;
  profile(seconds: number): Promise<StepProfile>;
  dispose(): void;
}

function averageKernels(totals: KernelProfile[], stepCount: number): KernelProfile[] {
  return totals
    .map(({ name, dispatchCount, workgroupCount, milliseconds }) => ({
      name,
      dispatchCount: dispatchCount / stepCount,
      workgroupCount: workgroupCount / stepCount,
      milliseconds: milliseconds === undefined ? undefined : milliseconds / stepCount,
    }))
    .sort((a, b) => (b.milliseconds ?? 0) - (a.milliseconds ?? 0) || b.workgroupCount - a.workgroupCount);
}

function sumKernelMilliseconds(kernels: KernelProfile[]): number | undefined {
  if (kernels[0]?.milliseconds === undefined) return undefined;
  return kernels.reduce((sum, { milliseconds = 0 }) => sum + milliseconds, 0);
}

/** `enqueue` returns the number of steps that it queued, which may be a fraction. `finish` waits for the GPU. */
export async function profileSteps(
  engine: Engine,
  seconds: number,
  enqueue: () => number,
  finish: () => Promise<unknown>,
): Promise<StepProfile> {
  const enqueueBurst = (): number => {
    let queued = 0;
    while (queued < (engine.emulated ? 1 : STEPS_PER_BURST)) queued += enqueue();
    return queued;
  };
  const deadline = performance.now() + 1000 * seconds;
  let dispatchCount = 0;
  let hostMilliseconds = 0;
  let stepCount = 0;
  do {
    const dispatchesBefore = engine.dispatches();
    const started = performance.now();
    stepCount += enqueueBurst();
    hostMilliseconds += performance.now() - started;
    dispatchCount += engine.dispatches() - dispatchesBefore;
    await finish();
  } while (performance.now() < deadline);

  // Timestamps add host work, so they are taken on separate steps.
  let profiledStepCount = 0;
  const totals = await engine.profileKernels?.(() => {
    profiledStepCount = enqueueBurst();
  });
  await finish();
  const kernels = averageKernels(totals ?? [], profiledStepCount);
  return {
    hostMilliseconds: hostMilliseconds / stepCount,
    gpuMilliseconds: sumKernelMilliseconds(kernels),
    dispatchCount: dispatchCount / stepCount,
    kernels,
  };
}
