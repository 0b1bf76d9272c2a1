import { createLaunch } from "../webgpu/program";
import type { TuningFamily, Workload } from "../webgpu/tuning-family";
import { activationArguments } from "./activation";
import { type LayerSizes, listMatmulCandidates, SHAPE_CLASSES } from "./candidates";
import { denseGradients } from "./webgpu-backward";
import { denseForwardImplementation, HALF_PRECISION, HALF_PRECISION_CLASS } from "./webgpu-forward";

/** No tile divides these, and both summed axes are long enough for split-K. */
const CHECK_SIZES: LayerSizes = { rows: 261, inputs: 260, outputs: 132 };

function createForwardWorkload({ rows: rowCount, inputs, outputs }: LayerSizes): Workload {
  return {
    rowCount,
    workPerRow: inputs * outputs,
    createLaunches: (rows, { random, createOutput }) => [
      createLaunch(denseForwardImplementation, {
        ...{ y: createOutput(rows * outputs), x: random, weights: random, rows, inputs, outputs },
        ...activationArguments({}),
      }),
    ],
  };
}

function createGradientWorkload({ rows: rowCount, inputs, outputs }: LayerSizes): Workload {
  return {
    rowCount,
    workPerRow: 2 * inputs * outputs,
    createLaunches: (rows, { random, createOutput }) => [
      createLaunch(denseGradients, {
        ...{ dx: createOutput(rows * inputs), dWeights: createOutput((inputs + 1) * outputs) },
        ...{ x: random, dz: random, weights: random, rows, inputs, outputs, groups: 1, xStride: inputs },
      }),
    ],
  };
}

function createFamily(prefix: string, createWorkload: (sizes: LayerSizes) => Workload): TuningFamily {
  return {
    listCandidates: listMatmulCandidates,
    shapeClasses: Object.fromEntries(
      Object.entries(SHAPE_CLASSES).map(([name, sizes]) => [`${prefix}.${name}`, createWorkload(sizes)]),
    ),
    check: createWorkload(CHECK_SIZES),
  };
}

export const denseForwardTuning = createFamily("denseForward", createForwardWorkload);
export const denseGradientTuning = createFamily("denseGradients", createGradientWorkload);

export const precisionTuning: TuningFamily = {
  listCandidates: ({ features }) => ["float32", ...(features.has("shader-f16") ? [HALF_PRECISION] : [])],
  shapeClasses: { [HALF_PRECISION_CLASS]: createForwardWorkload(SHAPE_CLASSES.large) },
  check: createForwardWorkload(CHECK_SIZES),
  isReducedPrecision: true,
};
