import { implement, lanePerElement } from "../webgpu/program";
import { copyColumns } from "./index";
import source from "./kernel.wgsl?raw";

export const concatKernels = [
  implement(copyColumns, { sources: [source], workgroups: ({ rows, width }) => lanePerElement(rows * width) }),
];
