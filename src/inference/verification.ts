import { EngineFailure } from "../ops/failures";
import type { DeviceModel } from "./device-model";

/** Kernels differ by shape, so a batch this many times larger than any verified batch is verified too. */
const SIZE_RATIO = 4;

function agrees(actual: Float32Array, expected: Float32Array, tolerance: number): boolean {
  const scale = expected.reduce((largest, value) => Math.max(largest, Math.abs(value)), 1);
  return expected.every((value, index) => Math.abs(actual[index] - value) <= tolerance * scale);
}

/** Compares a GPU's outputs with the CPU's, on the first and last rows of a few batches. */
export class OutputVerifier<Input> {
  private largestVerifiedTokenCount = 0;

  /** `tolerance` is on a row of logits: absolute, and relative to the row's largest magnitude where that exceeds 1. */
  constructor(private readonly tolerance: number) {}

  /** Throws an `EngineFailure` if `outputs`, which the GPU computed from `inputs`, are wrong. */
  async verify(cpu: DeviceModel<Input>, inputs: Input[], outputs: Float32Array): Promise<void> {
    const mismatch = (): Error => new EngineFailure("The graphics card's results differ from the CPU's.");
    if (!outputs.every(Number.isFinite)) throw mismatch();
    const tokenCount = cpu.countTokens(inputs);
    if (tokenCount < SIZE_RATIO * this.largestVerifiedTokenCount) return;
    const width = outputs.length / inputs.length;
    for (const row of new Set([0, inputs.length - 1])) {
      const expected = await cpu.forward([inputs[row]]);
      if (!agrees(outputs.subarray(row * width, (row + 1) * width), expected, this.tolerance)) throw mismatch();
    }
    this.largestVerifiedTokenCount = Math.max(this.largestVerifiedTokenCount, tokenCount);
  }
}
