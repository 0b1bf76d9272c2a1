import { UNTUNED } from "../cached-tuning";
import { startWebgpu } from "../index";

const BASELINE_TUNING = { load: async () => JSON.stringify(UNTUNED) };

/** The back end on an adapter that offers no more than every adapter must, with its device. */
export async function startOnDefaultLimits() {
  const adapter = await navigator.gpu.requestAdapter();
  const device = await adapter.requestDevice();
  const modest = {
    info: adapter.info,
    limits: device.limits,
    features: device.features,
    requestDevice: async () => device,
  };
  return { engine: await startWebgpu({ requestAdapter: async () => modest }, BASELINE_TUNING), device };
}
