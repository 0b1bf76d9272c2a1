import type { Job, Program } from "./program";
import { createShaderSource, listSlots } from "./shader-source";

export interface Pipeline {
  /** Undefined until `compilation` resolves. */
  compiled?: GPUComputePipeline;
  compilation: Promise<void>;
  layout: GPUBindGroupLayout;
  tensors: string[];
  numbers: string[];
}

/** Compiles each program once, asynchronously, so that a step's programs compile in parallel. */
export class PipelineCache {
  private readonly pipelines = new Map<Program, Pipeline>();

  constructor(private readonly device: GPUDevice) {}

  get(job: Job): Pipeline {
    return this.pipelines.get(job.program) ?? this.compile(job);
  }

  private compile(job: Job): Pipeline {
    const { device } = this;
    const { name: label, slots } = job.kernel;
    const tensors = listSlots(slots, "in", "out");
    const buffers: GPUBufferBindingLayout[] = [
      ...tensors.map((name) => ({ type: slots[name] === "out" ? "storage" : "read-only-storage" }) as const),
      { type: "uniform", hasDynamicOffset: true },
    ];
    const layout = device.createBindGroupLayout({
      entries: buffers.map((buffer, binding) => ({ binding, visibility: GPUShaderStage.COMPUTE, buffer })),
    });
    // An invalid module rejects the compilation below. Without this scope it would also mark the device as failed.
    device.pushErrorScope("validation");
    const module = device.createShaderModule({ label, code: createShaderSource(job) });
    const moduleError = device.popErrorScope();
    const pending = device.createComputePipelineAsync({
      label,
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      compute: { module, entryPoint: "main" },
    });
    const pipeline: Pipeline = {
      compilation: Promise.allSettled([pending, moduleError]).then(async ([result]) => {
        if (result.status === "rejected") throw new Error((await moduleError)?.message ?? result.reason.message);
        pipeline.compiled = result.value;
      }),
      layout,
      tensors,
      numbers: listSlots(slots, "int", "float"),
    };
    // Whoever needs the pipeline awaits this later, and handles the rejection then.
    pipeline.compilation.catch(() => {});
    this.pipelines.set(job.program, pipeline);
    return pipeline;
  }
}
