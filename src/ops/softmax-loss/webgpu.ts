import functions from "../webgpu/functions.wgsl?raw";
import { implement, lanePerElement } from "../webgpu/program";
import sum from "../webgpu/sum.wgsl?raw";
import backward from "./backward.wgsl?raw";
import forward from "./forward.wgsl?raw";
import { lossBackward, lossForward } from "./index";
import row from "./row.wgsl?raw";

export const softmaxLossKernels = [
  implement(lossForward, { sources: [functions, sum, row, forward], integers: ["labels"], workgroups: () => 1 }),
  implement(lossBackward, {
    sources: [functions, row, backward],
    integers: ["labels"],
    workgroups: ({ rows }) => lanePerElement(rows),
  }),
];
