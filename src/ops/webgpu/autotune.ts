import { denseForwardTuning } from "../dense/tuning";
import type { KernelChoices } from "../engine";
import type { FusedWebgpuBackend } from "./backend";
import { CandidateRunner } from "./candidate-runner";
import type { Job } from "./program";
import { TUNING_FAMILIES } from "./tuning-families";
import type { TuningFamily, Workload } from "./tuning-family";

export interface Tuning {
  kernelChoices: KernelChoices;
  /** Multiply-adds a millisecond with the baseline matmul. */
  workPerMillisecond: number;
}

export interface TuningBudget {
  /** GPU time for one sample of one candidate. */
  sampleMs: number;
  /** Timing stops after this long, and the remaining shape classes keep their baselines. */
  timeoutMs: number;
}

/** About 180 samples, so that timing takes under a second. */
const DEFAULT_BUDGET: TuningBudget = { sampleMs: 3, timeoutMs: 2000 };
const ROUND_COUNT = 2;
const MAX_REPEATS = 128;
/** Fewer rows than the tallest tile would not rank the tilings. */
const MIN_ROWS = 128;
/** A shape class keeps its baseline if the smallest useful sample takes this many times `sampleMs`. */
const MAX_SAMPLE_OVERRUN = 6;
/** The host's time for a dispatch, which GPU timestamps leave out. */
const DISPATCH_MS = 0.004;
/** A candidate must beat the baseline by more than the timing noise. */
const BASELINE_MARGIN = 0.97;
const TOLERANCES = { float32: 1e-4, float16: 1e-2 };

function isClose(actual: Float32Array, expected: Float32Array, tolerance: number): boolean {
  const maxError = tolerance * expected.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0);
  return expected.every((value, index) => Math.abs(value - actual[index]) <= maxError);
}

export function forceCandidate({ shapeClasses }: TuningFamily, candidate: string): KernelChoices {
  return Object.fromEntries(Object.keys(shapeClasses).map((shapeClass) => [shapeClass, candidate]));
}

/** The candidates that compile and give the baseline's results, the baseline first. */
async function verifyCandidates(
  runner: CandidateRunner,
  family: TuningFamily,
  candidates: string[],
): Promise<string[]> {
  const results = await Promise.all(
    candidates.map(async (candidate) => {
      const instance = runner.instantiate(family.check);
      const jobs = runner.plan(instance, forceCandidate(family, candidate));
      return (await runner.compile(jobs)) ? runner.computeOutputs(instance, jobs) : undefined;
    }),
  );
  const [expected] = results;
  const tolerance = TOLERANCES[family.isReducedPrecision ? "float16" : "float32"];
  return candidates.filter((_, index) =>
    results[index]?.every((values, output) => expected && isClose(values, expected[output], tolerance)),
  );
}

/** Times ever more of the baseline matmul until a sample is long enough to trust. */
async function measureWorkRate(runner: CandidateRunner, { sampleMs }: TuningBudget): Promise<number> {
  const [workload] = Object.values(denseForwardTuning.shapeClasses);
  for (let totalRows = 32; ; totalRows *= 4) {
    const rowCount = Math.min(totalRows, workload.rowCount);
    const repeatCount = Math.ceil(totalRows / rowCount);
    const jobs = runner.plan(runner.instantiate(workload, rowCount), {});
    await runner.compile(jobs);
    // The first sample absorbs the driver's lazy initialisation.
    const [, milliseconds] = await runner.measure([jobs, jobs], repeatCount);
    const isLastSample = repeatCount >= MAX_REPEATS;
    // Some drivers offer timestamps and write only zeros.
    if (isLastSample && milliseconds === 0 && runner.usesTimestamps) runner.usesTimestamps = false;
    else if (isLastSample || milliseconds * repeatCount >= Math.min(1, sampleMs)) {
      return (rowCount * workload.workPerRow) / Math.max(milliseconds, DISPATCH_MS);
    }
  }
}

/** Undefined if the device is too slow to time this workload within the budget. */
function sizeSample(workload: Workload, sampleWork: number): { rowCount: number; repeatCount: number } | undefined {
  const affordableRows = sampleWork / workload.workPerRow;
  const rowCount = Math.min(workload.rowCount, Math.max(MIN_ROWS, Math.floor(affordableRows)));
  if (rowCount > MAX_SAMPLE_OVERRUN * affordableRows) return undefined;
  return { rowCount, repeatCount: Math.max(1, Math.min(MAX_REPEATS, Math.floor(affordableRows / rowCount))) };
}

/** The index of the fastest list of jobs. The first is the baseline. */
async function findFastest(runner: CandidateRunner, jobLists: Job[][], repeatCount: number): Promise<number> {
  // All rounds share one read-back, for which some browsers take 100 ms.
  const samples = await runner.measure(Array.from({ length: ROUND_COUNT }, () => jobLists).flat(), repeatCount);
  const costs = jobLists.map((jobs, index) => {
    // A zero is a failed measurement.
    const own = samples.filter((milliseconds, sample) => sample % jobLists.length === index && milliseconds > 0);
    return (Math.min(...own) + DISPATCH_MS * jobs.length) * (index === 0 ? BASELINE_MARGIN : 1);
  });
  return costs.indexOf(Math.min(...costs));
}

/** Selects, for each shape class, the fastest candidate that gives the right answer on this device. */
export async function autotune(
  backend: FusedWebgpuBackend,
  families = TUNING_FAMILIES,
  budget = DEFAULT_BUDGET,
): Promise<Tuning> {
  const runner = new CandidateRunner(backend);
  const kernelChoices: KernelChoices = {};
  let elapsedMs = 0;

  async function tuneFamily(family: TuningFamily, candidates: string[], sampleWork: number): Promise<void> {
    for (const [shapeClass, workload] of Object.entries(family.shapeClasses)) {
      const sample = sizeSample(workload, sampleWork);
      if (!sample || candidates.length < 2 || elapsedMs > budget.timeoutMs) continue;
      runner.releaseInstances();
      const instance = runner.instantiate(workload, sample.rowCount);
      const plans = candidates.map((name) => ({
        name,
        jobs: runner.plan(instance, { ...kernelChoices, ...forceCandidate(family, name) }),
      }));
      const isCompiled = await Promise.all(plans.map(({ jobs }) => runner.compile(jobs)));
      const compiled = plans.filter((_, index) => isCompiled[index]);
      if (!isCompiled[0]) continue;
      const started = performance.now();
      const jobLists = compiled.map(({ jobs }) => jobs);
      kernelChoices[shapeClass] = compiled[await findFastest(runner, jobLists, sample.repeatCount)].name;
      elapsedMs += performance.now() - started;
    }
  }

  try {
    const workPerMillisecond = await measureWorkRate(runner, budget);
    const sampleWork = workPerMillisecond * budget.sampleMs;
    // Every family's programs compile in parallel.
    const verified = await Promise.all(
      families.map((family) => {
        const candidates = family.listCandidates(backend.device);
        Object.assign(kernelChoices, forceCandidate(family, candidates[0]));
        const isTimed = Object.values(family.shapeClasses).some((workload) => sizeSample(workload, sampleWork));
        return isTimed && candidates.length > 1 ? verifyCandidates(runner, family, candidates) : [];
      }),
    );
    for (const [index, family] of families.entries()) await tuneFamily(family, verified[index], sampleWork);
    // A failed device skips its work, and so looks fast.
    await backend.health.catchUp();
    backend.health.assert();
    return { kernelChoices, workPerMillisecond };
  } finally {
    runner.dispose();
  }
}
