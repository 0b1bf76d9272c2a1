import type { Kernel, Slots } from "../kernel";
import { type Arguments, createJob, createLaunch, type Implementation, memoizeProgram } from "../webgpu/program";
import sum from "../webgpu/sum.wgsl?raw";
import type { TuningFamily, Workload } from "../webgpu/tuning-family";
import backward from "./backward.wgsl?raw";
import forward from "./forward.wgsl?raw";
import { normBackward, normForward } from "./index";
import sumShared from "./sum-shared.wgsl?raw";
import sumSubgroups from "./sum-subgroups.wgsl?raw";
import team from "./team.wgsl?raw";

const LANES = 256;
const SHAPE_CLASS = "residualNorm";
const BASELINE = "team16";
const CANDIDATES: Record<string, { teamSize: number; usesSubgroups: boolean }> = {
  [BASELINE]: { teamSize: 16, usesSubgroups: false },
  "team32/subgroups": { teamSize: 32, usesSubgroups: true },
};

function implementNorm<S extends Slots>(
  kernel: Kernel<S>,
  source: string,
  countWorkgroups: (args: Arguments<S>, teamCount: number) => number,
): Implementation<S> {
  const getProgram = memoizeProgram<[string, number], S>((candidate, minSubgroupSize) => {
    const { teamSize, usesSubgroups } = CANDIDATES[candidate];
    return {
      sources: [sum, usesSubgroups ? sumSubgroups : sumShared, team, source],
      constants: { LANES, TEAM: teamSize, MIN_SUBGROUP_SIZE: minSubgroupSize },
      extensions: usesSubgroups ? ["subgroups"] : [],
      workgroups: (args) => countWorkgroups(args, LANES / teamSize),
    };
  });
  return {
    kernel,
    plan: (args, { getChoice, minSubgroupSize }) => [
      createJob(kernel, getProgram(getChoice(SHAPE_CLASS) ?? BASELINE, minSubgroupSize), args),
    ],
  };
}

const forwardImplementation = implementNorm(normForward, forward, ({ rows }, teamCount) => Math.ceil(rows / teamCount));
const backwardImplementation = implementNorm(
  normBackward,
  backward,
  ({ rows, width }, teamCount) => Math.ceil(width / teamCount) + Math.ceil(rows / teamCount),
);

export const residualNormKernels = [forwardImplementation, backwardImplementation];

function createWorkload(rowCount: number, width: number): Workload {
  return {
    rowCount,
    // Memory traffic dominates, and costs about this many multiply-adds an element.
    workPerRow: 100 * width,
    createLaunches: (rows, { random, createOutput }) => [
      createLaunch(forwardImplementation, {
        ...{ y: createOutput(rows * width), normalised: createOutput(rows * width), scales: createOutput(rows) },
        ...{ x: random, residual: random, weights: random, rows, width, epsilon: 1e-5 },
      }),
      createLaunch(backwardImplementation, {
        ...{ dx: createOutput(rows * width), dWeights: createOutput(2 * width) },
        ...{ dy: random, normalised: random, scales: random, weights: random, rows, width },
      }),
    ],
  };
}

export const residualNormTuning: TuningFamily = {
  listCandidates: ({ features }) =>
    Object.keys(CANDIDATES).filter((name) => features.has("subgroups") || !CANDIDATES[name].usesSubgroups),
  shapeClasses: { [SHAPE_CLASS]: createWorkload(832, 384) },
  check: createWorkload(37, 101),
};
