import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { SITE_FOLDER } from "../src/cli/site-folder";
import { MEASURED_TOKENS } from "../src/lab/measure";
import { MODEL_EXTENSION } from "../src/lab/model-file";
import type { Corpus } from "./corpus";

/** The path of a model trained by the command line, so that training leaves nothing in the memory of the sides. */
export async function trainedModel({ train }: Corpus, model: "linear" | "bilstm"): Promise<string> {
  const path = join(dirname(train), model + MODEL_EXTENSION);
  if (existsSync(path)) return path;
  const brief =
    model === "bilstm" ? ["--backend", "cpu", "--epochs", "1", "--set", `maxTokens=${MEASURED_TOKENS}`] : [];
  const args = ["train", train, "--text", "text", "--label", "label", "--model", model, "--out", path, ...brief];
  await promisify(execFile)(process.execPath, [join(SITE_FOLDER, "../cli/main.js"), ...args]);
  return path;
}
