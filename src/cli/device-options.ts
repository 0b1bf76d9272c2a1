import { Option } from "commander";
import type { DeviceOptions } from "../inference/device-selector";
import type { InferenceBackend } from "../inference/service";
import { tell } from "./terminal";

export type DeviceFlags = DeviceOptions;

const BACKENDS: NonNullable<DeviceFlags["backend"]>[] = ["auto", "cpu", "webgpu"];

export function createBackendOption(): Option {
  return new Option("--backend <name>", "where the model runs; auto moves a long job to WebGPU if that is faster")
    .choices(BACKENDS)
    .default("auto");
}

/** Says nothing in the usual case, where the CPU ran and no GPU was requested. */
export function reportBackend({ name, detail, reason }: InferenceBackend, requested: DeviceFlags["backend"]): void {
  if (name === "webgpu") tell(`Scored on WebGPU (${detail}). ${reason}`);
  else if (requested === "webgpu") tell(`Scored on the CPU (${detail}). ${reason}`);
}
