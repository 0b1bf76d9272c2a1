import { type Kernel, kernel } from "../kernel";
import type { Region } from "../webgpu/buffer-pool";
import dropout from "../webgpu/dropout.wgsl?raw";
import functions from "../webgpu/functions.wgsl?raw";
import { type Arguments, createJob, type Implementation, memoizeProgram, type Program } from "../webgpu/program";
import { CELLS } from "./cells";
import cells from "./cells.wgsl?raw";
import { scanBackward, scanForward } from "./index";
import resident from "./resident.wgsl?raw";
import residentBackward from "./resident-backward.wgsl?raw";
import residentForward from "./resident-forward.wgsl?raw";
import sequenceGroup from "./sequence-group.wgsl?raw";
import streamedBackward from "./streamed-backward.wgsl?raw";
import streamedForward from "./streamed-forward.wgsl?raw";

export const [STREAMED, RESIDENT] = ["streamed", "resident"];
export const SHAPE_CLASSES = { training: "scan.training", inference: "scan.inference" };

/** With this many lanes and 512 units, the backward pass fills exactly the 16 KiB that a workgroup may count on. */
const MAX_STREAMED_LANES = 128;
const MAX_RESIDENT_LANES = 256;
/** A lane holds four floats for each. More would spill its registers, so wider layers are streamed. */
const MAX_SLICE_LENGTH = 32;
/** Enough workgroups for any GPU. Beyond it each takes several texts, and loads the weights once for all. */
const MAX_TEXT_STRIDE = 1024;

type SharedSlots = Pick<typeof scanForward.slots, keyof typeof scanBackward.slots & keyof typeof scanForward.slots>;
type ScanSlots = Omit<SharedSlots, "record"> & { textStride: "int" };

function planSlices(units: number): { SLICES: number; SLICE_LENGTH: number } {
  const sliceCount = Math.max(1, Math.min(4, Math.floor(MAX_RESIDENT_LANES / units)));
  return { SLICES: sliceCount, SLICE_LENGTH: Math.ceil(units / sliceCount) };
}

function implementScan<S extends typeof scanForward.slots | typeof scanBackward.slots>(
  scanKernel: Kernel<S>,
  projectionSlot: string,
  sources: { streamed: string; resident: string },
): Implementation<S> {
  const getProgram = memoizeProgram((cell: number, units: number, isResident: boolean): Program<ScanSlots> => {
    const [{ gates, slots }] = Object.values(CELLS).filter(({ code }) => code === cell);
    const slices = planSlices(units);
    return {
      sources: [functions, dropout, cells].concat(
        isResident ? [resident, sources.resident] : [sequenceGroup, sources.streamed],
      ),
      integers: ["offsets", "byLength"],
      aliases: { Real: isResident ? "f32" : "vec4f" },
      constants: {
        ...{ LSTM: CELLS.lstm.code, GRU: CELLS.gru.code, CELL: cell, GATES: gates, SLOTS: slots, UNITS: units },
        ...slices,
        LANES: isResident ? units * slices.SLICES : Math.min(MAX_STREAMED_LANES, 4 * Math.ceil(units / 4)),
      },
      workgroups: ({ texts, directions, textStride }) => directions * (isResident ? textStride : Math.ceil(texts / 4)),
      // Each element of the projections costs a row of the recurrent weights.
      work: (args) => (((args as Arguments)[projectionSlot] as Region).size / 4) * units,
    };
  });
  const stridedKernel = kernel(scanKernel.name, { ...scanKernel.slots, textStride: "int" }) as Kernel<ScanSlots>;
  return {
    kernel: scanKernel,
    plan(kernelArgs, { getChoice }) {
      const args = kernelArgs as Arguments<SharedSlots>;
      const choice = getChoice(args.record ? SHAPE_CLASSES.training : SHAPE_CLASSES.inference);
      const isResident = choice === RESIDENT && planSlices(args.units).SLICE_LENGTH <= MAX_SLICE_LENGTH;
      const textStride = Math.min(args.texts, MAX_TEXT_STRIDE);
      return [createJob(stridedKernel, getProgram(args.cell, args.units, isResident), { ...args, textStride })];
    },
  };
}

export const scanForwardImplementation = implementScan(scanForward, "projected", {
  streamed: streamedForward,
  resident: residentForward,
});

export const scanBackwardImplementation = implementScan(scanBackward, "dProjected", {
  streamed: streamedBackward,
  resident: residentBackward,
});

export const scanKernels = [scanForwardImplementation, scanBackwardImplementation];
