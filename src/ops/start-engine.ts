import { startCpu } from "./cpu";
import type { BackendName, Engine, EngineHost } from "./engine";

/** Rejects, with the reason as a clause, where the back end cannot run. GPU code loads only when it is asked for. */
export async function startEngine(name: BackendName, host: EngineHost, threads: number): Promise<Engine> {
  if (name === "cpu") return startCpu(host, threads);
  if (name === "webgpu") {
    const gpu = await host.loadGpu();
    if (!gpu) throw new Error("it is not available here");
    return (await import("./webgpu")).startWebgpu(gpu, host.tuningCache);
  }
  if (typeof OffscreenCanvas === "undefined") throw new Error("it is not available here");
  return (await import("./webgl")).startWebgl();
}
