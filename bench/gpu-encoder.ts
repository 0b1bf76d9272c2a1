import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { getEncoderConfig, type MeasuredEncoder } from "../src/lab/measure-checkpoint";
import { stageEncoderFiles } from "./encoder-files";
import type { GpuContext } from "./gpu-section";
import type { EncoderSpec } from "./sides/gpu-jobs";

/** MiniLM and BERT have the same tokenizer. Rejects if it has not been downloaded. */
export async function loadEncoderSpec(
  { stage, isReduced, notes }: GpuContext,
  encoder: MeasuredEncoder,
): Promise<EncoderSpec & { tokenizerPath: string }> {
  const directory = await stageEncoderFiles(stage);
  if (!directory) throw new Error("this section needs one run with `--download`.");
  if (isReduced)
    notes.add("On an emulated GPU or in a quick run, the lab's and PyTorch's encoders are shrunk to one small layer.");
  const tokenizerPath = join(directory, "tokenizer.json");
  const config = getEncoderConfig(encoder, isReduced);
  return { config, tokenizer: await readFile(tokenizerPath, "utf8"), tokenizerPath };
}
