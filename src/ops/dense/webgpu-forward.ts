import curves from "../curve/curves.wgsl?raw";
import { kernel } from "../kernel";
import dropout from "../webgpu/dropout.wgsl?raw";
import functions from "../webgpu/functions.wgsl?raw";
import { countTiles, specializeMatmul } from "../webgpu/matmul";
import matmul from "../webgpu/matmul.wgsl?raw";
import {
  type Arguments,
  createJob,
  createLaunch,
  type Implementation,
  type Launch,
  lanePerElement,
  matchLaunch,
  memoizeProgram,
  type Program,
} from "../webgpu/program";
import activation from "./activation.wgsl?raw";
import { classifyShape, getMatmulCandidate, planSplits, TILINGS } from "./candidates";
import epilogue from "./epilogue.wgsl?raw";
import forward from "./forward.wgsl?raw";
import forwardReduce from "./forward-reduce.wgsl?raw";
import { denseForward } from "./index";

const NO_CURVE = -1;
export const HALF_PRECISION_CLASS = "denseForward.precision";
export const HALF_PRECISION = "float16";

const FUSED_SLOTS = { ...denseForward.slots, activated: "out", curve: "int" } as const;
const SLOTS = { ...FUSED_SLOTS, splitCount: "int", splitDepth: "int" } as const;
const matmulKernel = kernel("denseForward", SLOTS);
const reduceKernel = kernel("denseForwardReduce", SLOTS);

const EPILOGUE_SOURCES = [dropout, functions, activation, curves, epilogue];
const vectors = ["x", "weights", "y", "activated"] as const;

const getMatmulProgram = memoizeProgram(
  (
    tilingIndex: number,
    isAligned: boolean,
    isHalf: boolean,
    isSplit: boolean,
    hasActivation: boolean,
    curve: number,
  ): Program<typeof SLOTS> => {
    const specialization = specializeMatmul(TILINGS[tilingIndex], isAligned, isHalf);
    return {
      ...specialization,
      sources: [matmul, ...EPILOGUE_SOURCES, forward],
      vectors,
      constants: { ...specialization.constants, IS_SPLIT: isSplit, HAS_ACTIVATION: hasActivation, CURVE: curve },
      workgroups: ({ rows, outputs, splitCount }) => splitCount * countTiles(TILINGS[tilingIndex], rows, outputs),
      work: ({ rows, inputs, outputs }) => rows * inputs * outputs,
    };
  },
);

const getReduceProgram = memoizeProgram(
  (isAligned: boolean, curve: number): Program<typeof SLOTS> => ({
    sources: [...EPILOGUE_SOURCES, forwardReduce],
    vectors,
    constants: { IS_ALIGNED: isAligned, HAS_ACTIVATION: true, CURVE: curve },
    workgroups: ({ rows, outputs }) => lanePerElement(rows * Math.ceil(outputs / 4)),
  }),
);

/** A dense layer, and with `activated` an activation function of its output. */
const fusedForward: Implementation<typeof FUSED_SLOTS> = {
  kernel: kernel("denseForwardFused", FUSED_SLOTS),
  plan(args, { getChoice, allowsReducedPrecision, getScratch }) {
    const { rows, inputs, outputs, curve } = args;
    const isAligned = (inputs | outputs) % 4 === 0;
    const candidate = getMatmulCandidate(getChoice(`denseForward.${classifyShape(args)}`), isAligned);
    const { tilingIndex } = candidate;
    const isHalf = isAligned && allowsReducedPrecision && getChoice(HALF_PRECISION_CLASS) === HALF_PRECISION;
    const splitArgs = { ...args, ...planSplits(candidate, countTiles(TILINGS[tilingIndex], rows, outputs), inputs) };
    if (splitArgs.splitCount === 1) {
      const hasActivation = args.relu !== 0 || args.threshold !== 0;
      const program = getMatmulProgram(tilingIndex, isAligned, isHalf, false, hasActivation, curve);
      return [createJob(matmulKernel, program, splitArgs)];
    }
    const partials = getScratch(splitArgs.splitCount * rows * outputs);
    const program = getMatmulProgram(tilingIndex, isAligned, isHalf, true, false, NO_CURVE);
    return [
      createJob(matmulKernel, program, { ...splitArgs, y: partials, activated: null }),
      createJob(reduceKernel, getReduceProgram(isAligned, curve), { ...splitArgs, x: partials }),
    ];
  },
};

export const denseForwardImplementation: Implementation<typeof denseForward.slots> = {
  kernel: denseForward,
  plan: (args, context) => fusedForward.plan({ ...args, activated: null, curve: NO_CURVE }, context),
};

/** Moves an activation function into the epilogue of the dense layer that produces its input. */
export function fuseIntoDense(
  earlier: Launch,
  { y, x, curve }: Arguments<{ y: "out"; x: "in"; curve: "int" }>,
): Launch | undefined {
  const layer = matchLaunch(earlier, denseForward);
  // The layer's input may have been freed, and its buffer reused for `y`.
  if (layer?.y !== x || y === layer.x || y === layer.weights) return undefined;
  return createLaunch(fusedForward, { ...layer, activated: y, curve });
}
