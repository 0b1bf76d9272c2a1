import type { Region } from "./buffer-pool";
import type { Launch } from "./program";

export interface WorkloadBuffers {
  /** Read-only pseudo-random floats, enough for any input. */
  random: Region;
  createOutput(floatCount: number): Region;
  uploadIntegers(values: Int32Array<ArrayBuffer>): Region;
}

/** Launches that stand for a class of shapes. */
export interface Workload {
  rowCount: number;
  /** Multiply-adds a row. A slow device times fewer rows. */
  workPerRow: number;
  createLaunches(rowCount: number, buffers: WorkloadBuffers): Launch[];
}

export type DeviceCapabilities = Pick<GPUDevice, "features" | "limits">;

/** Interchangeable implementations of some kernels, of which the autotuner picks one for each shape class. */
export interface TuningFamily {
  /** The first is the baseline, which every device can run and the others are checked against. */
  listCandidates(device: DeviceCapabilities): string[];
  shapeClasses: Record<string, Workload>;
  /** Small awkward sizes that reach every path of a candidate. Each of its launches is planned as any shape class. */
  check: Workload;
  /** Whether the candidates apply only where reduced precision is allowed. */
  isReducedPrecision?: boolean;
}
