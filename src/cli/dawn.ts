import { execFile } from "node:child_process";
import { promisify } from "node:util";

const PROBE_TIMEOUT_MS = 20_000;

const PROBE = `
  globalThis.gpu = (await import(process.argv[1])).create([]);
  process.exit((await gpu.requestAdapter()) ? 0 : 1);
`;

/** Drivers that cannot run write their complaints straight to the terminal, or crash, so another process looks first. */
async function hasAdapter(): Promise<boolean> {
  try {
    const args = ["--input-type=module", "--eval", PROBE, import.meta.resolve("webgpu")];
    await promisify(execFile)(process.execPath, args, { timeout: PROBE_TIMEOUT_MS });
    return true;
  } catch {
    return false;
  }
}

/** WebGPU for Node, from the optional `webgpu` package. */
export async function loadDawn(): Promise<GPU | undefined> {
  if (globalThis.navigator?.gpu) return navigator.gpu;
  if (!(await hasAdapter())) return undefined;
  const dawn = await import("webgpu");
  Object.assign(globalThis, dawn.globals);
  // This keeps it from being collected, which would end Dawn under a running device.
  globalThis.navigator ??= {} as Navigator;
  return Object.assign(navigator, { gpu: dawn.create([]) }).gpu;
}
