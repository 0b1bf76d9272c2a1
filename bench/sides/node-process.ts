import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { SideKind } from "./side";

const [kind, scratchDirectory, ...dawnFlags] = process.argv.slice(2);

/** Sets `navigator.gpu`, which the lab and its peers all use. By default Dawn rounds timestamps to 66 µs. */
async function installDawn(): Promise<void> {
  const dawn = await import("webgpu");
  Object.assign(globalThis, dawn.globals);
  globalThis.navigator ??= {} as Navigator;
  Object.assign(navigator, { gpu: dawn.create(["disable-dawn-features=timestamp_quantization", ...dawnFlags]) });
}

/** Dawn's Node binding crashes on a view of a SharedArrayBuffer, which the memory of onnxruntime-web is. */
function copySharedUploads(): void {
  const { writeBuffer } = GPUQueue.prototype;
  GPUQueue.prototype.writeBuffer = function (buffer, bufferOffset, data, dataOffset = 0, size) {
    if (!(data instanceof Uint8Array && data.buffer instanceof SharedArrayBuffer)) {
      return writeBuffer.call(this, buffer, bufferOffset, data as ArrayBuffer, dataOffset, size);
    }
    return writeBuffer.call(this, buffer, bufferOffset, data.slice(dataOffset, size && dataOffset + size));
  };
}

const FACTORIES: Record<SideKind, () => Promise<object>> = {
  async lab() {
    const { nodePlatform } = await import("../../src/cli/node-platform");
    const { LabJobs } = await import("./lab-jobs");
    return new LabJobs(nodePlatform(), createReadStream);
  },
  async gpu() {
    await installDawn();
    const { nodePlatform } = await import("../../src/cli/node-platform");
    const { GpuJobs } = await import("./gpu-jobs");
    return new GpuJobs(nodePlatform());
  },
  async transformers() {
    await installDawn();
    copySharedUploads();
    // In Node the library requires onnxruntime-node. Under another release name it takes its browser path.
    Object.defineProperty(process, "release", { value: { name: "browser" } });
    const { TransformersJobs } = await import("./transformers-jobs");
    return new TransformersJobs(`${pathToFileURL(join(scratchDirectory, "encoders"))}/`, {
      async fetch(path: string): Promise<Response> {
        const bytes = await readFile(new URL(path, "file:"));
        return new Response(bytes, { headers: { "content-length": String(bytes.length) } });
      },
    });
  },
};

function liveMemory(): number {
  globalThis.gc?.();
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 1e6;
}

const loading = FACTORIES[kind as SideKind]().then((jobs) => Object.assign(jobs, { liveMemory }));
// The first call reports a failure to load.
loading.catch(() => {});

process.on("message", async ({ method, args }: { method: string; args: unknown[] }) => {
  try {
    const jobs = await loading;
    process.send?.({ result: await Reflect.apply(Reflect.get(jobs, method), jobs, args) });
  } catch (error) {
    const { message, cause } = error as Error;
    process.send?.({ error: cause ? `${message} (${cause})` : (message ?? String(error)) });
  }
});
process.on("disconnect", () => process.exit());
