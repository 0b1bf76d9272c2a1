import { InputError } from "../../data/input-error";

/** A checkpoint's files, by their names in its folder. */
export type CheckpointFiles = Record<string, Blob>;

export const CONFIG = "config.json";
const WEIGHTS = /^model(-\d+-of-\d+)?\.safetensors$/;
const TOKENIZERS = [["tokenizer.json"], ["vocab.txt"], ["vocab.json", "merges.txt"]];
const TOKENIZER_OPTIONS = "tokenizer_config.json";

export function weightFiles(present: string[]): string[] {
  return present.includes("model.safetensors") ? ["model.safetensors"] : present.filter((file) => WEIGHTS.test(file));
}

export function noConfig(name: string): InputError {
  return new InputError(
    `${name} has no ${CONFIG}: choose a checkpoint with ${CONFIG}, a tokenizer and model.safetensors.`,
  );
}

/** Those of a folder's files that the lab reads. It throws if any is missing. */
export function neededFiles(name: string, present: string[]): string[] {
  if (!present.includes(CONFIG)) throw noConfig(name);
  const weights = weightFiles(present);
  if (weights.length === 0) {
    throw new InputError(
      `${name} has no model.safetensors, the only kind of weights that the lab reads: choose another checkpoint, or save this one again with Python's save_pretrained.`,
    );
  }
  const tokenizer = TOKENIZERS.find((files) => files.every((file) => present.includes(file)));
  if (!tokenizer) {
    throw new InputError(
      `${name} has no tokenizer.json, vocab.txt, or vocab.json with merges.txt: save its tokenizer beside it.`,
    );
  }
  const options = tokenizer === TOKENIZERS[0] ? [] : present.filter((file) => file === TOKENIZER_OPTIONS);
  return [CONFIG, ...tokenizer, ...options, ...weights];
}

export async function readJson(name: string, files: CheckpointFiles, file: string): Promise<Record<string, unknown>> {
  const text = await files[file].text();
  try {
    return { ...JSON.parse(text) };
  } catch {
    throw new InputError(`The ${file} of ${name} is cut off or damaged: download the checkpoint again.`);
  }
}
