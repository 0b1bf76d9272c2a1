import type { DeviceModel } from "./device-model";

const BATCH_GROWTH = 8;
/** A batch that takes this much longer than a single text is long enough to time. */
const MIN_COMPUTE_MS = 20;

/** A job of `tokenCount` tokens takes about `latencyMs + tokenCount * msPerToken`. */
export interface GpuSpeed {
  latencyMs: number;
  msPerToken: number;
}

/** The faster of two passes, as the first at a new size may compile pipelines and allocate buffers. */
async function timeForward<Input>(gpu: DeviceModel<Input>, inputs: Input[]): Promise<number> {
  const durations: number[] = [];
  for (let pass = 0; pass < 2; pass++) {
    const startTime = performance.now();
    await gpu.forward(inputs);
    durations.push(performance.now() - startTime);
  }
  return Math.min(...durations);
}

/** Times growing batches, made by repeating `sample`, with upload and read-back included. A slow GPU stops it early. */
export async function benchmarkGpu<Input>(gpu: DeviceModel<Input>, sample: Input[]): Promise<GpuSpeed> {
  const limits = gpu.getBatchLimits(false);
  const maxTextCount = Math.min(limits.texts, Math.floor((limits.tokens * sample.length) / gpu.countTokens(sample)));
  let inputs = sample.slice(0, 1);
  const latencyMs = await timeForward(gpu, inputs);
  let milliseconds = latencyMs;
  while (inputs.length < maxTextCount && milliseconds - latencyMs < MIN_COMPUTE_MS) {
    const length = Math.min(maxTextCount, BATCH_GROWTH * inputs.length);
    inputs = Array.from({ length }, (_, index) => sample[index % sample.length]);
    milliseconds = await timeForward(gpu, inputs);
  }
  return { latencyMs, msPerToken: milliseconds / gpu.countTokens(inputs) };
}
