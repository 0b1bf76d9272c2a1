import type { KernelProfile } from "../engine";
import type { DeviceQueue } from "./device-queue";
import type { PassTimer } from "./recorder";

/** Two timestamps a pass. Metal limits how many query sets exist at once, so each has WebGPU's maximum size. */
const PASSES_PER_QUERY_SET = 2048;
const TIMESTAMP_BYTES = 8;

/** Times compute passes with timestamp queries, and sums them by kernel. */
export class Profiler implements PassTimer {
  readonly isPerDispatch = true;
  private readonly profiles = new Map<string, KernelProfile>();
  private readonly batches: { querySet: GPUQuerySet; passes: KernelProfile[] }[] = [];

  constructor(private readonly device: GPUDevice) {}

  describePass(name: string, workgroupCount: number): GPUComputePassDescriptor {
    const profile = this.profiles.get(name) ?? { name, dispatchCount: 0, workgroupCount: 0, milliseconds: undefined };
    this.profiles.set(name, profile);
    profile.dispatchCount++;
    profile.workgroupCount += workgroupCount;
    if (!this.device.features.has("timestamp-query")) return {};
    if ((this.batches.at(-1)?.passes.length ?? PASSES_PER_QUERY_SET) === PASSES_PER_QUERY_SET) {
      const querySet = this.device.createQuerySet({ type: "timestamp", count: 2 * PASSES_PER_QUERY_SET });
      this.batches.push({ querySet, passes: [] });
    }
    const { querySet, passes } = this.batches[this.batches.length - 1];
    const index = 2 * (passes.push(profile) - 1);
    return { timestampWrites: { querySet, beginningOfPassWriteIndex: index, endOfPassWriteIndex: index + 1 } };
  }

  /** The kernels, costliest first. */
  async collect(queue: DeviceQueue): Promise<KernelProfile[]> {
    await queue.waitUntilSubmitted();
    for (const { querySet, passes } of this.batches) {
      const size = 2 * passes.length * TIMESTAMP_BYTES;
      const buffer = this.device.createBuffer({ size, usage: GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC });
      const encoder = this.device.createCommandEncoder();
      encoder.resolveQuerySet(querySet, 0, 2 * passes.length, buffer, 0);
      this.device.queue.submit([encoder.finish()]);
      const nanoseconds = new BigInt64Array(await queue.read({ buffer, offset: 0, size }));
      passes.forEach((profile, index) => {
        // A GPU's counter may reset between two timestamps.
        const elapsed = Math.max(0, Number(nanoseconds[2 * index + 1] - nanoseconds[2 * index]));
        profile.milliseconds = (profile.milliseconds ?? 0) + elapsed / 1e6;
      });
      buffer.destroy();
      querySet.destroy();
    }
    return [...this.profiles.values()].sort((a, b) => (b.milliseconds ?? 0) - (a.milliseconds ?? 0));
  }
}
