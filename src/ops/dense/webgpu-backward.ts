import { kernel } from "../kernel";
import { countTiles, specializeMatmul } from "../webgpu/matmul";
import matmul from "../webgpu/matmul.wgsl?raw";
import {
  createJob,
  createLaunch,
  type Implementation,
  implement,
  lanePerElement,
  matchLaunch,
  memoizeProgram,
  type Program,
} from "../webgpu/program";
import backward from "./backward.wgsl?raw";
import backwardReduce from "./backward-reduce.wgsl?raw";
import { classifyShape, getMatmulCandidate, planSplits, TILINGS } from "./candidates";
import { denseInputGradient, denseWeightGradient } from "./index";

const FUSED_SLOTS = { ...denseInputGradient.slots, ...denseWeightGradient.slots } as const;
const SLOTS = { ...FUSED_SLOTS, inputTileCount: "int", splitCount: "int", splitDepth: "int" } as const;
const matmulKernel = kernel("denseGradients", SLOTS);

const getMatmulProgram = memoizeProgram(
  (tilingIndex: number, isAligned: boolean): Program<typeof SLOTS> => ({
    ...specializeMatmul(TILINGS[tilingIndex], isAligned),
    sources: [matmul, backward],
    vectors: ["x", "dz", "weights", "dx", "dWeights"],
    workgroups: ({ inputTileCount, splitCount, groups, inputs, outputs }) =>
      inputTileCount + splitCount * groups * countTiles(TILINGS[tilingIndex], inputs, outputs),
    work: ({ dx, rows, inputs, outputs, groups }) => (groups + (dx ? 1 : 0)) * rows * inputs * outputs,
  }),
);

const reduceSplits = implement(
  kernel("denseGradientsReduce", { total: "out", partials: "in", size: "int", splitCount: "int" }),
  { sources: [backwardReduce], workgroups: ({ size }) => lanePerElement(size) },
);

/** Either gradient, or both in one dispatch, which fills more of the GPU. */
export const denseGradients: Implementation<typeof FUSED_SLOTS> = {
  kernel: kernel("denseGradients", FUSED_SLOTS),
  plan(args, context) {
    const { rows, inputs, outputs, groups, xStride } = args;
    const isAligned = (inputs | outputs | xStride) % 4 === 0;
    const candidate = getMatmulCandidate(context.getChoice(`denseGradients.${classifyShape(args)}`), isAligned);
    const tiling = TILINGS[candidate.tilingIndex];
    const program = getMatmulProgram(candidate.tilingIndex, isAligned);
    const splits = planSplits(candidate, groups * countTiles(tiling, inputs, outputs), groups ? rows : 0);
    const splitArgs = { ...args, ...splits, inputTileCount: args.dx ? countTiles(tiling, rows, inputs) : 0 };
    const { splitCount } = splits;
    if (splitCount === 1) return [createJob(matmulKernel, program, splitArgs)];
    const size = groups * (inputs + 1) * outputs;
    const partials = context.getScratch(splitCount * size);
    return [
      createJob(matmulKernel, program, { ...splitArgs, dWeights: partials }),
      ...reduceSplits.plan({ total: args.dWeights, partials, size, splitCount }, context),
    ];
  },
};

export const inputGradientImplementation: Implementation<typeof denseInputGradient.slots> = {
  kernel: denseInputGradient,
  plan: (args, context) => denseGradients.plan({ ...args, dWeights: null, x: null, groups: 0, xStride: 0 }, context),
};

export const weightGradientImplementation: Implementation<typeof denseWeightGradient.slots> = {
  kernel: denseWeightGradient,
  plan: (args, context) => denseGradients.plan({ ...args, dx: null, weights: null }, context),
  fuse(earlier, args) {
    const first = matchLaunch(earlier, denseInputGradient);
    const isSameLayer = (["dz", "rows", "inputs", "outputs"] as const).every((slot) => first?.[slot] === args[slot]);
    if (!first || !isSameLayer || args.x === first.dx) return undefined;
    return createLaunch(denseGradients, { ...args, dx: first.dx, weights: first.weights });
  },
};
