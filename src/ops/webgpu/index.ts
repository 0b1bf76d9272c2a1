import { registerTapeKernels } from "../add";
import type { Engine, KernelOptions, TuningCache } from "../engine";
import { adoptBackend } from "../tfjs-engine";
import { FusedWebgpuBackend } from "./backend";
import { getTuning } from "./cached-tuning";
import { DEFAULT_MAX_WORK } from "./recorder";
import { selectValidChoices } from "./tuning-families";

const NAME = "fused-webgpu";
const SOFTWARE_ADAPTERS = /swiftshader|llvmpipe|lavapipe|software|basic render|\bwarp\b/i;
const OPTIONAL_FEATURES: GPUFeatureName[] = ["subgroups", "shader-f16", "timestamp-query"];
/** The GPU time that one submission may take at the measured rate, far below Windows' two-second watchdog. */
const SUBMISSION_MS = 50;

registerTapeKernels(NAME);

/** The baseline kernels keep within the default limits. Only large tensors and some candidates need more. */
function requestDevice(adapter: GPUAdapter): Promise<GPUDevice> {
  const { maxBufferSize, maxStorageBufferBindingSize, maxComputeWorkgroupStorageSize } = adapter.limits;
  return adapter.requestDevice({
    requiredLimits: { maxBufferSize, maxStorageBufferBindingSize, maxComputeWorkgroupStorageSize },
    requiredFeatures: OPTIONAL_FEATURES.filter((feature) => adapter.features.has(feature)),
  });
}

/** Starts the WebGPU back end on a device of its own, with kernels tuned for that device. */
export async function startWebgpu(gpu: GPU, tuningCache?: TuningCache): Promise<Engine> {
  const adapter = await gpu.requestAdapter({ powerPreference: "high-performance" }).catch(() => null);
  if (!adapter) throw new Error("it is not available here");
  const device = await requestDevice(adapter).catch((cause) => {
    throw new Error("the graphics card could not be opened", { cause });
  });
  const { vendor, architecture, description, isFallbackAdapter, subgroupMinSize } = adapter.info;
  const backend = new FusedWebgpuBackend(device, subgroupMinSize);
  const tuning = await getTuning(backend, adapter.info, tuningCache).catch((cause) => {
    backend.dispose();
    throw new Error("it failed while its kernels were tuned", { cause });
  });
  backend.recorder.maxWork = Math.max(DEFAULT_MAX_WORK, SUBMISSION_MS * tuning.workPerMillisecond);
  const { run, dispose } = adoptBackend(NAME, backend);

  function withKernelOptions({ kernelChoices: requested = {}, allowsReducedPrecision }: KernelOptions): Engine {
    const kernelChoices = { ...tuning.kernelChoices, ...selectValidChoices(device, requested) };
    return {
      name: "webgpu",
      detail: `${vendor} ${architecture}`.trim() || description || "an unnamed graphics card",
      emulated: isFallbackAdapter || SOFTWARE_ADAPTERS.test(`${vendor} ${architecture} ${description}`),
      run(work) {
        backend.options = { kernelChoices, allowsReducedPrecision };
        try {
          return run(work);
        } finally {
          backend.flush();
        }
      },
      dispatches: () => backend.recorder.dispatchCount,
      kernelChoices,
      withKernelOptions,
      profileKernels: (work) => backend.profile(work),
      assertHealthy: () => backend.health.assert(),
      dispose,
    };
  }
  return withKernelOptions({});
}
