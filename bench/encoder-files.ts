import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, rename, rm, symlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { KNOWN_CHECKPOINTS } from "../src/models/pretrained/known";
import type { Stage } from "./sides/stage";

/** Transformers.js brings native libraries of 400 MB, so it is installed here on request, and is no dependency. */
const ENCODER_DIRECTORY = fileURLToPath(new URL("dist/encoders", import.meta.url));
export const PEER_PACKAGE = "@huggingface/transformers@4.3.2";
export const PEER_MODEL = "Xenova/all-MiniLM-L6-v2";

const TEXT_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json"];
export const CHECKPOINT_FILES = [...TEXT_FILES, "model.safetensors"];
const MODELS = {
  [KNOWN_CHECKPOINTS.minilm]: CHECKPOINT_FILES,
  [PEER_MODEL]: [...TEXT_FILES, "onnx/model.onnx", "onnx/model_quantized.onnx", "onnx/model_fp16.onnx"],
};

/** Does nothing once it has succeeded. */
export async function downloadEncoderFiles(): Promise<void> {
  if (existsSync(ENCODER_DIRECTORY)) return;
  const partial = `${ENCODER_DIRECTORY}-partial`;
  await rm(partial, { recursive: true, force: true });
  for (const [repo, paths] of Object.entries(MODELS)) {
    for (const path of paths) {
      const file = await fetch(`https://huggingface.co/${repo}/resolve/main/${path}`);
      if (!file.ok) throw new Error(`The hub answered ${file.status} for ${path} in ${repo}.`);
      await mkdir(dirname(join(partial, repo, path)), { recursive: true });
      await writeFile(join(partial, repo, path), new Uint8Array(await file.arrayBuffer()));
    }
  }
  execFileSync("npm", ["install", "--prefix", ".", "--ignore-scripts", "--no-audit", PEER_PACKAGE], {
    cwd: partial,
    stdio: ["ignore", 2, 2],
    shell: process.platform === "win32",
  });
  await rename(partial, ENCODER_DIRECTORY);
}

/** Serves the files under `files/encoders/`, and gives the checkpoint's folder. Undefined if they are not here. */
export async function stageEncoderFiles({ folder }: Stage): Promise<string | undefined> {
  if (!existsSync(ENCODER_DIRECTORY)) return undefined;
  if (!existsSync(join(folder, "encoders"))) await symlink(ENCODER_DIRECTORY, join(folder, "encoders"), "junction");
  return join(folder, "encoders", KNOWN_CHECKPOINTS.minilm);
}
