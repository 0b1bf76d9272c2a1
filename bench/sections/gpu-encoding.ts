import { PEER_MODEL, PEER_PACKAGE } from "../encoder-files";
import { loadEncoderSpec } from "../gpu-encoder";
import { defineGpuSection, type GpuCase, type GpuContext } from "../gpu-section";
import type { Contenders } from "../interleave";
import { formatNumber } from "../report";
import { type Side, startSide } from "../sides/side";
import type { TransformersJobs } from "../sides/transformers-jobs";

const TEXT_COUNT = 2048;
const BATCH_SIZES = [32, 128, 512];
const REDUCED_TEXT_COUNT = 2;

/** Probes each batch size, and returns the fastest as a contender. */
async function tunePeer(
  { isReduced, notes, runtime }: GpuContext,
  jobs: TransformersJobs,
  dtype: string,
  texts: string[],
): Promise<Contenders> {
  const batchSizes = isReduced ? [texts.length] : BATCH_SIZES;
  const dispatchCount = await jobs.countDispatches(texts.slice(0, batchSizes[0]));
  const probes: { batchSize: number; rate: number }[] = [];
  const probeTexts = texts.slice(0, 2 * Math.max(...batchSizes));
  for (const batchSize of batchSizes) {
    const time = (): Promise<number> => jobs.timeEncoding(probeTexts, { batchSize, sortByLength: true });
    try {
      // The first run compiles shaders and allocates buffers.
      await time();
      probes.push({ batchSize, rate: await time() });
    } catch (error) {
      // A larger batch may exceed the device's buffer limit.
      if (probes.length === 0) throw error;
      notes.add(
        `Transformers.js ${dtype} in ${runtime} failed at batch size ${batchSize}: ${(error as Error).message}`,
      );
      break;
    }
  }
  const rates = probes.map(({ batchSize, rate }) => `${batchSize}: ${formatNumber(rate)}`).join("; ");
  notes.add(
    `Transformers.js ${dtype} in ${runtime} makes ${dispatchCount} WebGPU dispatches a batch. Texts a second by batch size: ${rates}.`,
  );
  const [{ batchSize }] = probes.sort((a, b) => b.rate - a.rate);
  const timePeer = (): Promise<number> => jobs.timeEncoding(texts, { batchSize, sortByLength: true });
  await timePeer();
  return { [`${dtype}, batch ${batchSize}`]: timePeer };
}

async function listCases(context: GpuContext): Promise<GpuCase[]> {
  const { stage, runtime, jobs, budget, short, isReduced, notes } = context;
  const encoder = await loadEncoderSpec(context, "minilm");
  const texts = short.rows.slice(0, isReduced ? REDUCED_TEXT_COUNT : TEXT_COUNT).map(([text]) => text);
  const peers: Side<TransformersJobs>[] = [];
  async function start(): Promise<Contenders> {
    await jobs.startEncoding(encoder, texts);
    await jobs.measureRate(2 * budget.seconds);
    const contenders: Contenders = {};
    // The peer's model cannot be shrunk like the lab's, so on an emulated GPU it runs only in a quick check.
    if (isReduced && budget.scale === 1) return contenders;
    for (const dtype of ["fp32", "fp16"] as const) {
      try {
        const peer = await startSide<TransformersJobs>(stage, runtime, "transformers");
        peers.push(peer);
        await peer.jobs.open({ model: PEER_MODEL, dtype, device: "webgpu" });
        Object.assign(contenders, await tunePeer(context, peer.jobs, dtype, texts));
      } catch (error) {
        notes.add(`Transformers.js ${dtype} in ${runtime} is left out: ${(error as Error).message.split("\n")[0]}`);
      }
    }
    return contenders;
  }
  const close = async (): Promise<void> => void (await Promise.all(peers.map((peer) => peer.close())));
  return [{ name: `minilm on ${short.name}`, seconds: budget.seconds, start, close }];
}

export const gpuEncoding = defineGpuSection({
  title: "MiniLM encoding on WebGPU, against Transformers.js on WebGPU",
  unit: "texts a second",
  target: { must: 1.3, goal: 2 },
  method:
    `A step is one call with ${formatNumber(TEXT_COUNT)} texts, tokenizing included. The browser build of ` +
    `${PEER_PACKAGE} runs ${PEER_MODEL} in the same runtime, on texts sorted by length, at its fastest batch size and ` +
    "precision. The lab has random weights, and also applies a classification head.",
  listCases,
});
