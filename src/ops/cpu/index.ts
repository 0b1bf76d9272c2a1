import * as tf from "@tensorflow/tfjs-core";
import { relaxedSimd } from "wasm-feature-detect";
import { registerTapeKernels } from "../add";
import type { Engine, EngineHost, ThreadSetup } from "../engine";
import { OutOfMemory } from "../failures";
import { adoptBackend } from "../tfjs-engine";
import { SimdBackend } from "./backend";
import { Heap, PAGE } from "./heap";
import { KernelThread, MOST_THREADS, scratchStart } from "./threads";

/** Shared memory reserves its maximum at once, and phones refuse the 4 GiB that WebAssembly can address. */
const MAXIMUM_PAGES = [65536, 16384, 8192];

const HELPERS_START_MS = 10_000;

let started = 0;

function reserveMemory(bytes: number): { memory: WebAssembly.Memory; maxHeapBytes: number } {
  for (const maximum of MAXIMUM_PAGES) {
    try {
      const memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE), maximum, shared: true });
      return { memory, maxHeapBytes: maximum * PAGE };
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
  }
  throw new OutOfMemory("There is not enough memory to start: close other tabs or programs and try again.");
}

/** A captive portal, or a host that answers every address with its front page, sends HTML. */
async function compileKernels(bytes: Uint8Array<ArrayBuffer>): Promise<WebAssembly.Module> {
  if (new TextDecoder().decode(bytes.subarray(0, 4)) !== "\0asm") {
    throw new Error("The lab's kernels arrived damaged. Check the connection and try again.");
  }
  return WebAssembly.compile(bytes);
}

/** Work is claimed, not assigned, so a helper that fails to start, or takes too long, is just missed. */
async function startHelpers(
  host: EngineHost,
  setup: Omit<ThreadSetup, "thread">,
): Promise<{ running: number; end(): void }> {
  let running = 0;
  const helpers = Array.from({ length: setup.threads - 1 }, async (_, helper) => {
    const end = await host.startThread({ ...setup, thread: helper + 1 }).catch(() => undefined);
    if (end) running++;
    return end;
  });
  await new Promise((resolve) => {
    const timer = setTimeout(resolve, HELPERS_START_MS);
    void Promise.all(helpers).then(() => resolve(clearTimeout(timer)));
  });
  return {
    running,
    end() {
      for (const helper of helpers) void helper.then((end) => end?.());
    },
  };
}

/** Starts the SIMD back end, with `threads - 1` helpers. Several can run side by side. */
export async function startCpu(host: EngineHost, threads: number, build?: "plain" | "relaxed"): Promise<Engine> {
  threads = Math.min(threads, MOST_THREADS);
  build ??= (await relaxedSimd()) ? "relaxed" : "plain";
  const module = await compileKernels(await host.loadKernels(build));
  const { memory, maxHeapBytes } = reserveMemory(scratchStart(threads));
  const caller = await KernelThread.start({ module, memory, thread: 0, threads });
  const helpers = await startHelpers(host, { module, memory, threads });
  const backend = new SimdBackend(memory, new Heap(memory, scratchStart(threads)), caller, helpers.end);
  const name = `simd-${started++}`;
  registerTapeKernels(name);
  const { run, dispose } = adoptBackend(name, backend);
  const running = helpers.running + 1;
  return {
    name: "cpu",
    detail: `${running} ${running === 1 ? "thread" : "threads"}, ${build === "relaxed" ? "relaxed SIMD" : "SIMD"}`,
    emulated: false,
    maxHeapBytes,
    // The queue drains inside the scope, so that a failure frees the result too.
    run: (work) =>
      run(() => {
        const result = work();
        backend.drainQueue();
        return result;
      }),
    dispatches: () => backend.launches,
    assertHealthy: () => caller.assertHealthy(),
    dispose: () => {
      dispose();
      for (const { kernelName } of tf.getKernelsForBackend(name)) tf.unregisterKernel(kernelName, name);
    },
  };
}
