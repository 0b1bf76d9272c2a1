import { seededRandom } from "../../data/random";
import type { KernelChoices } from "../engine";
import type { FusedWebgpuBackend } from "./backend";
import { createRegion, type Region } from "./buffer-pool";
import { Profiler } from "./profiler";
import type { Job, Launch } from "./program";
import type { Workload } from "./tuning-family";

const RANDOM_FLOAT_COUNT = 2 ** 23;
/** The random input repeats after this many floats. It is odd, so that no two rows of a workload are equal. */
const RANDOM_PERIOD = 2 ** 18 + 1;

/** A workload with its own buffers. Its outputs start as zeros, so a kernel that writes nothing cannot pass a check. */
export interface WorkloadInstance {
  launches: Launch[];
  outputs: Region[];
}

/** Runs the autotuner's workloads on a back end's device, beneath tfjs. */
export class CandidateRunner {
  usesTimestamps: boolean;
  private readonly random: Region;
  private regions: Region[] = [];

  constructor(private readonly backend: FusedWebgpuBackend) {
    this.usesTimestamps = backend.device.features.has("timestamp-query");
    const random = seededRandom(1, "autotuning");
    const values = new Float32Array(RANDOM_PERIOD).map(() => 0.2 * random() - 0.1);
    this.random = createRegion(backend.device, 4 * RANDOM_FLOAT_COUNT);
    for (let start = 0; start < RANDOM_FLOAT_COUNT; start += RANDOM_PERIOD) {
      backend.queue.write({ ...this.random, offset: 4 * start }, values.subarray(0, RANDOM_FLOAT_COUNT - start));
    }
  }

  instantiate(workload: Workload, rowCount = workload.rowCount): WorkloadInstance {
    const outputs: Region[] = [];
    const launches = workload.createLaunches(rowCount, {
      random: this.random,
      createOutput: (floatCount) => {
        outputs.push(this.createRegion(floatCount));
        return outputs[outputs.length - 1];
      },
      uploadIntegers: (values) => {
        const region = this.createRegion(values.length);
        this.backend.queue.write(region, values);
        return region;
      },
    });
    return { launches, outputs };
  }

  plan({ launches }: WorkloadInstance, kernelChoices: KernelChoices): Job[] {
    return launches.flatMap((launch) => this.backend.plan(launch, { kernelChoices, allowsReducedPrecision: true }));
  }

  /** Whether every program compiles. One that does not leaves the device healthy. */
  async compile(jobs: Job[]): Promise<boolean> {
    const results = await Promise.allSettled(jobs.map((job) => this.backend.recorder.pipelines.get(job).compilation));
    return results.every(({ status }) => status === "fulfilled");
  }

  computeOutputs(instance: WorkloadInstance, jobs: Job[]): Promise<Float32Array[]> {
    this.submit(jobs, 1);
    return Promise.all(instance.outputs.map(async (region) => new Float32Array(await this.backend.queue.read(region))));
  }

  /** Milliseconds for one run of each list of jobs, from `repeatCount` runs. */
  async measure(jobLists: Job[][], repeatCount: number): Promise<number[]> {
    const { device, queue, recorder } = this.backend;
    const milliseconds: number[] = [];
    if (this.usesTimestamps) {
      const profiler = new Profiler(device);
      jobLists.forEach((jobs, index) => {
        recorder.timer = { isPerDispatch: false, describePass: () => profiler.describePass(`${index}`, 0) };
        this.submit(jobs, repeatCount);
      });
      recorder.timer = undefined;
      for (const profile of await profiler.collect(queue)) milliseconds[+profile.name] = profile.milliseconds ?? 0;
    } else {
      const timeRoundTrip = async (jobs: Job[]): Promise<number> => {
        const started = performance.now();
        this.submit(jobs, repeatCount);
        await queue.waitUntilIdle();
        return performance.now() - started;
      };
      await queue.waitUntilIdle();
      const latencyMs = await timeRoundTrip([]);
      for (const jobs of jobLists) milliseconds.push(Math.max(0, (await timeRoundTrip(jobs)) - latencyMs));
    }
    return milliseconds.map((total) => total / repeatCount);
  }

  /** Destroys the buffers of every instance so far. */
  releaseInstances(): void {
    for (const { buffer } of this.regions) this.backend.queue.enqueue(() => buffer.destroy());
    this.regions = [];
  }

  dispose(): void {
    this.regions.push(this.random);
    this.releaseInstances();
  }

  private createRegion(elementCount: number): Region {
    this.regions.push(createRegion(this.backend.device, 4 * elementCount));
    return this.regions[this.regions.length - 1];
  }

  private submit(jobs: Job[], repeatCount: number): void {
    const { recorder } = this.backend;
    for (let repeat = 0; repeat < repeatCount; repeat++) for (const job of jobs) recorder.add(job);
    recorder.submit();
  }
}
