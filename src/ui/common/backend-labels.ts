import type { BackendRequest } from "../../lab/session";

export const BACKEND_LABELS: Record<BackendRequest, string> = {
  auto: "Auto",
  cpu: "CPU",
  webgpu: "WebGPU",
  webgl: "WebGL",
};

/** For use inside a sentence. */
export const BACKEND_PHRASES = { ...BACKEND_LABELS, cpu: "the CPU" };
