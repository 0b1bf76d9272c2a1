import { indices } from "../../data/random";
import { NO_DROPOUT } from "../dropout";
import { createLaunch } from "../webgpu/program";
import type { TuningFamily, Workload } from "../webgpu/tuning-family";
import { CELLS } from "./cells";
import { RESIDENT, SHAPE_CLASSES, STREAMED, scanBackwardImplementation, scanForwardImplementation } from "./webgpu";

const [UNITS, DIRECTIONS] = [64, 2];
const { code: cell, gates, slots } = CELLS.lstm;

/** The default BiLSTM on `rowCount` texts of `textLength` tokens. */
function createWorkload(rowCount: number, textLength: number, isTraining: boolean): Workload {
  return {
    rowCount,
    workPerRow: (isTraining ? 2 : 1) * textLength * DIRECTIONS * gates * UNITS * UNITS,
    createLaunches(texts, { random, createOutput, uploadIntegers }) {
      const floatsPerGate = texts * textLength * DIRECTIONS * UNITS;
      const shared = {
        offsets: uploadIntegers(indices(texts + 1).map((text) => text * textLength)),
        byLength: uploadIntegers(indices(texts).slice()),
        record: isTraining ? createOutput(slots * floatsPerGate) : null,
        ...{ weights: random, cell, texts, directions: DIRECTIONS, units: UNITS, ...NO_DROPOUT },
      };
      const last = createOutput(texts * DIRECTIONS * UNITS);
      const projected = { ...random, size: 4 * gates * floatsPerGate };
      const forward = createLaunch(scanForwardImplementation, { ...shared, last, projected, recording: +isTraining });
      if (!isTraining) return [forward];
      const gradients = { dProjected: createOutput(gates * floatsPerGate), dRecurrent: null, dLast: random };
      return [forward, createLaunch(scanBackwardImplementation, { ...shared, ...gradients })];
    },
  };
}

export const scanTuning: TuningFamily = {
  listCandidates: () => [STREAMED, RESIDENT],
  shapeClasses: {
    [SHAPE_CLASSES.training]: createWorkload(64, 24, true),
    [SHAPE_CLASSES.inference]: createWorkload(768, 16, false),
  },
  check: createWorkload(5, 3, true),
};
