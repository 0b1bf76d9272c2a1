import { readFile } from "node:fs/promises";
import { MEASURED_TOKENS } from "../../src/lab/measure";
import { loadEncoderSpec } from "../gpu-encoder";
import { defineGpuSection, type GpuCase, type GpuContext } from "../gpu-section";
import type { Contenders } from "../interleave";
import { SEQUENCE_MODELS } from "../section";
import type { Python } from "../sides/python";

/** The defaults of each encoder, repeated here because PyTorch needs them too. */
const RECIPES = {
  minilm: { batchSize: 32, trainEmbeddings: true },
  bert: { batchSize: 16, trainEmbeddings: false },
};
const REDUCED_BATCH_SIZE = 2;

/** `startPeer` returns PyTorch's styles. PyTorch on the CPU is no peer for a GPU, so it runs only in a quick check. */
async function startPyTorch(
  { python, budget, notes }: GpuContext,
  seconds: number,
  startPeer: (python: Python) => Promise<string[]>,
): Promise<Contenders> {
  if (!python) return {};
  const contenders: Contenders = {};
  try {
    const { name, isCuda } = await python.call("describe_gpu", {});
    if (!isCuda && budget.scale === 1) {
      notes.add("PyTorch is left out: it has no CUDA device.");
      return {};
    }
    notes.add(`PyTorch ran on ${name}.`);
    for (const style of await startPeer(python)) {
      // The first step alone may spend the whole warm-up loading kernels.
      for (const warmUp of [0, 2 * seconds]) await python.call("time_gpu_training", { style, seconds: warmUp });
      contenders[style] = () => python.call("time_gpu_training", { style, seconds });
    }
  } catch (error) {
    process.exitCode = 1;
    notes.add(`PyTorch FAILED: ${(error as Error).message}`);
  }
  return contenders;
}

async function listTrainingCases(context: GpuContext): Promise<GpuCase[]> {
  const { jobs, budget, short } = context;
  const csv = await readFile(short.train, "utf8");
  const { seconds } = budget;
  const settings = budget.scale < 1 ? { batchSize: REDUCED_BATCH_SIZE } : {};
  return [...SEQUENCE_MODELS, "mlp"].map((model) => ({
    name: `${model} on ${short.name}`,
    seconds,
    async start() {
      const batchSize = await jobs.startTraining({ model, settings, csv }, 3 * seconds);
      return startPyTorch(context, seconds, (python) =>
        python.call("start_gpu_training", { path: short.train, model, batch_size: batchSize }),
      );
    },
  }));
}

async function listFineTuningCases(context: GpuContext): Promise<GpuCase[]> {
  const { jobs, budget, short, isReduced } = context;
  const csv = await readFile(short.train, "utf8");
  const seconds = 2.5 * budget.seconds;
  const cases: GpuCase[] = [];
  for (const model of ["minilm", "bert"] as const) {
    const { tokenizerPath, ...encoder } = await loadEncoderSpec(context, model);
    const settings = { ...RECIPES[model], ...(isReduced && { batchSize: REDUCED_BATCH_SIZE }) };
    const peerOptions = {
      path: short.train,
      tokenizer_path: tokenizerPath,
      config: encoder.config,
      max_tokens: MEASURED_TOKENS,
      train_embeddings: settings.trainEmbeddings,
    };
    cases.push({
      name: `${model} on ${short.name}`,
      seconds,
      async start() {
        const batchSize = await jobs.startTraining({ model, settings, csv, encoder }, 2 * seconds);
        return startPyTorch(context, seconds, (python) =>
          python.call("start_gpu_fine_tuning", { ...peerOptions, batch_size: batchSize }),
        );
      },
    });
  }
  return cases;
}

const SHARED_METHOD =
  "A step is one shuffled batch of the same size on both sides, with gradients and the update, in float32. PyTorch is " +
  "eager, with fused Adam, batches that are already on the GPU, and its default precision: no TF32 in matmuls.";

export const gpuTraining = defineGpuSection({
  title: "Training on WebGPU, against PyTorch on CUDA",
  unit: "rows a second",
  target: { must: 1, goal: 2 },
  method:
    `${SHARED_METHOD} Its recurrent layers are cuDNN's, which may use TF32, on packed or padded batches, whichever is ` +
    "faster. The lab's hybrid has recurrent dropout; PyTorch's has none.",
  listCases: listTrainingCases,
});

export const gpuFineTuning = defineGpuSection({
  title: "Fine-tuning on WebGPU, against PyTorch on CUDA",
  unit: "rows a second",
  target: { must: 0.7, goal: 2 },
  method:
    `${SHARED_METHOD} Both have random weights and the real tokenizer, and clip gradients. MiniLM trains everything in ` +
    "batches of 32, and BERT all but its embeddings in batches of 16.",
  listCases: listFineTuningCases,
});
