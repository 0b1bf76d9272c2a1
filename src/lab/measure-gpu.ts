import type { Checkpoint } from "../models/pretrained/checkpoint";
import { wordPieceJson } from "../models/pretrained/tokenizer-files";
import type { Engine } from "../ops/engine";
import type { Dataset } from "./inspect";
import type { Lab } from "./lab";
import { createRandomCheckpoint, getEncoderConfig, type MeasuredEncoder } from "./measure-checkpoint";
import { startEncodingWorkload } from "./measure-encoding";
import type { StockBackend } from "./measure-matmul";
import { listMeasuredShapes } from "./measure-matmul-shapes";
import type { GpuWorkload, StepProfile } from "./measure-profile";
import { startTrainingWorkload } from "./measure-training";

export const TIMED_SECONDS = 0.8;
const PROFILED_SECONDS = 0.1;
const MATMUL_ROUND_COUNT = 3;
const MATMUL_ROUND_SECONDS = 0.08;
const ENCODED_TEXT_COUNT = 512;
/** Replaces the batch size and `ENCODED_TEXT_COUNT` on an emulated GPU. */
export const REDUCED_TEXT_COUNT = 2;
/** Fine-tuning BERT takes about 3 GB, which would end a phone's tab. Without `deviceMemory`, cores stand in for it. */
const BERT_REQUIREMENTS = { memory: 8 * 2 ** 30, threadCount: 8 };

export interface GpuResult {
  /** Such as "rows a second". */
  unit: string;
  rate: number;
  /** Of `tf.matMul`, in interleaved rounds. */
  stockRate?: number;
  profile: StepProfile;
}

export type GpuRow = { name: string } & (GpuResult | { errorMessage: string });

export async function measureWorkload(workload: GpuWorkload, unit: string): Promise<GpuResult> {
  try {
    return { unit, rate: await workload.measureRate(TIMED_SECONDS), profile: await workload.profile(PROFILED_SECONDS) };
  } finally {
    workload.dispose();
  }
}

/** One row's failure leaves the others to be measured. */
async function measureRow(name: string, measure: () => Promise<GpuResult>): Promise<GpuRow> {
  return { name, ...(await measure().catch(({ message }: Error) => ({ errorMessage: message.replace(/\.$/, "") }))) };
}

/** A WordPiece tokenizer in which every word of `texts` is one piece, so that nothing has to be downloaded. */
function createTokenizerJson(texts: string[]): unknown {
  const words = new Set(texts.flatMap((text) => text.toLowerCase().match(/[a-z0-9]+|\S/gu) ?? []));
  return wordPieceJson(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ...words].join("\n"), {});
}

async function* measureMatmuls(lab: Lab, engine: Engine): AsyncGenerator<GpuRow> {
  const { startMatmulWorkload, startStockBackend } = await import("./measure-matmul");
  let stockBackend: StockBackend | undefined;
  try {
    for (const { shape } of listMeasuredShapes(engine.emulated)) {
      yield await measureRow(`Matmul ${shape.join(" × ")}`, async () => {
        stockBackend ??= await startStockBackend(await lab.platform.loadGpu());
        const workload = await startMatmulWorkload(engine, stockBackend, shape);
        try {
          let [rate, stockRate] = [0, 0];
          for (let round = 0; round < MATMUL_ROUND_COUNT; round++) {
            rate += (await workload.measureRate(MATMUL_ROUND_SECONDS)) / MATMUL_ROUND_COUNT;
            stockRate += (await workload.measureStockRate(MATMUL_ROUND_SECONDS)) / MATMUL_ROUND_COUNT;
          }
          return { unit: "GFLOP/s", rate, stockRate, profile: await workload.profile(0) };
        } finally {
          workload.dispose();
        }
      });
    }
  } finally {
    stockBackend?.dispose();
  }
}

/** Matmul, encoding and fine-tuning, from the least memory to the most. `engine` is the WebGPU engine of `lab.devices`. */
export async function* measureEncoders(lab: Lab, engine: Engine, dataset: Dataset): AsyncGenerator<GpuRow> {
  const { emulated } = engine;
  const tokenizerJson = createTokenizerJson(dataset.texts);
  const createCheckpoint = (encoder: MeasuredEncoder): Checkpoint =>
    createRandomCheckpoint(getEncoderConfig(encoder, emulated), tokenizerJson);
  async function measureFineTuning(model: MeasuredEncoder): Promise<GpuResult> {
    const settings = emulated ? { batchSize: REDUCED_TEXT_COUNT } : {};
    const workload = { model, settings, checkpoint: createCheckpoint(model) };
    return measureWorkload(await startTrainingWorkload(lab, engine, dataset, workload, 0), "rows a second");
  }

  yield* measureMatmuls(lab, engine);
  const texts = dataset.texts.slice(0, emulated ? REDUCED_TEXT_COUNT : ENCODED_TEXT_COUNT);
  yield await measureRow(`Encoding ${texts.length} texts, MiniLM`, async () =>
    measureWorkload(await startEncodingWorkload(lab, engine, createCheckpoint("minilm"), texts), "texts a second"),
  );
  yield await measureRow("Fine-tuning MiniLM", () => measureFineTuning("minilm"));
  yield await measureRow("Fine-tuning BERT", async () => {
    const { memory, maxThreads } = lab.platform;
    const fits = memory ? memory >= BERT_REQUIREMENTS.memory : maxThreads >= BERT_REQUIREMENTS.threadCount;
    if (!fits) throw new Error("it needs a device with 8 GB of memory");
    return measureFineTuning("bert");
  });
}
