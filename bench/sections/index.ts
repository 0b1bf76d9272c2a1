import type { Section } from "../section";
import { encoders } from "./encoders";
import { gpu } from "./gpu";
import { gpuEncoding } from "./gpu-encoding";
import { gpuMatmul } from "./gpu-matmul";
import { gpuFineTuning, gpuTraining } from "./gpu-training";
import { lime } from "./lime";
import { linear } from "./linear";
import { opening } from "./opening";
import { page } from "./page";
import { peak } from "./peak";
import { scoring } from "./scoring";
import { stock } from "./stock";
import { threads } from "./threads";
import { training } from "./training";
import { word2vec } from "./word2vec";

/** These run in Node alone too. */
export const GPU_SECTIONS: Record<string, Section> = {
  "gpu-training": gpuTraining,
  "gpu-fine-tuning": gpuFineTuning,
  "gpu-encoding": gpuEncoding,
  "gpu-matmul": gpuMatmul,
};

export const SECTIONS: Record<string, Section> = {
  training,
  peak,
  threads,
  linear,
  word2vec,
  lime,
  scoring,
  encoders,
  gpu,
  ...GPU_SECTIONS,
  stock,
  page,
  opening,
};
