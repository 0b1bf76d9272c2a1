import { adamKernels } from "../adam/webgpu";
import { addKernels } from "../add/webgpu";
import { attentionKernels } from "../attention/webgpu";
import { clipKernels } from "../clip/webgpu";
import { concatKernels } from "../concat/webgpu";
import { curveKernels } from "../curve/webgpu";
import { denseKernels } from "../dense/webgpu";
import { embedKernels } from "../embed/webgpu";
import { maxPoolKernels } from "../max-pool/webgpu";
import { meanPoolKernels } from "../mean-pool/webgpu";
import { residualNormKernels } from "../residual-norm/webgpu";
import { scanKernels } from "../scan/webgpu";
import { sigmoidLossKernels } from "../sigmoid-loss/webgpu";
import { softmaxLossKernels } from "../softmax-loss/webgpu";
import { sparseDenseKernels } from "../sparse-dense/webgpu";
import { windowsKernels } from "../windows/webgpu";
import type { Implementation } from "./program";

/** By the name of their kernel. */
export const IMPLEMENTATIONS = Object.fromEntries(
  [
    ...adamKernels,
    ...addKernels,
    ...attentionKernels,
    ...clipKernels,
    ...concatKernels,
    ...curveKernels,
    ...denseKernels,
    ...embedKernels,
    ...maxPoolKernels,
    ...meanPoolKernels,
    ...residualNormKernels,
    ...scanKernels,
    ...sigmoidLossKernels,
    ...softmaxLossKernels,
    ...sparseDenseKernels,
    ...windowsKernels,
  ].map((implementation) => [implementation.kernel.name, implementation as Implementation]),
);
