import { spawn } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { InputError } from "../../src/lab/inspect";
import type { EncoderConfig } from "../../src/models/pretrained/config";

export type Style = "tuned" | "paper";

/** One way to run PyTorch. */
export interface Setup {
  style: Style;
  threads: number;
}

/** The methods of serve_peers.py. */
interface Methods {
  describe: [object, string];
  start_training: [
    { path: string; model: string; styles: Style[]; units: number; batch_size: number; rows?: number },
    meanTokens: number,
  ];
  start_fine_tuning: [{ path: string; checkpoint: string; rows: number }, null];
  time_training: [Setup & { seconds: number }, rowsPerSecond: number];
  describe_gpu: [object, { name: string; isCuda: boolean }];
  start_gpu_training: [{ path: string; model: string; batch_size: number }, styles: string[]];
  start_gpu_fine_tuning: [
    {
      path: string;
      tokenizer_path: string;
      config: EncoderConfig;
      batch_size: number;
      max_tokens: number;
      train_embeddings: boolean;
    },
    styles: string[],
  ];
  time_gpu_training: [{ style: string; seconds: number }, rowsPerSecond: number];
  file_to_score: [{ model: string; train_path: string; test_path: string }, { seconds: number; macroF1: number }];
  time_explanation: [Setup & { path: string; text: string; samples: number }, seconds: number];
  time_scoring: [Setup & { path: string; model: string; texts_path: string; rows: number }, rowsPerSecond: number];
}

export interface Python {
  call<Name extends keyof Methods>(method: Name, args: Methods[Name][0]): Promise<Methods[Name][1]>;
  close(): void;
}

export async function startPython(program: string): Promise<Python> {
  // Pinned to an old processor's kernel, OpenBLAS would hold the peers back.
  const { OPENBLAS_CORETYPE: _core, OPENBLAS_L2_SIZE: _cache, ...env } = process.env;
  const script = fileURLToPath(new URL("../serve_peers.py", import.meta.url));
  const child = spawn(program, ["-X", "utf8", script], { env, stdio: ["pipe", "pipe", "inherit"] });
  await once(child, "spawn").catch(() => {
    throw new InputError(`${program} cannot be started: give the path of a Python with --python.`);
  });
  // A Python that has ended is reported where its answer is awaited.
  child.stdin.on("error", () => {});
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    async call(method, args) {
      child.stdin.write(`${JSON.stringify({ method, ...args })}\n`);
      const { done, value } = await answers.next();
      if (done) throw new InputError(`${program} ended: check that it has torch, scikit-learn, pandas and lime.`);
      const { result, error } = JSON.parse(value);
      if (error) throw new Error(`Python's ${method} failed with ${error}`);
      return result;
    },
    close: () => child.kill(),
  };
}

/** Tries each style on each likely thread count, and puts the fastest first. `rateOf` does its own warming up. */
export async function rankSetups(
  styles: Style[],
  rateOf: (setup: Setup) => Promise<number>,
): Promise<{ setup: Setup; rate: number }[]> {
  const cores = availableParallelism();
  const tried = [];
  for (const style of styles) {
    for (const threads of new Set([1, Math.ceil(cores / 2), cores])) {
      tried.push({ setup: { style, threads }, rate: await rateOf({ style, threads }) });
    }
  }
  return tried.sort((a, b) => b.rate - a.rate);
}

export function describeSetup({ style, threads }: Setup): string {
  return `${style}, ${threads} ${threads === 1 ? "thread" : "threads"}`;
}
