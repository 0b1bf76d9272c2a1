import row from "../softmax-loss/row.wgsl?raw";
import functions from "../webgpu/functions.wgsl?raw";
import { implement, lanePerElement } from "../webgpu/program";
import sum from "../webgpu/sum.wgsl?raw";
import backward from "./backward.wgsl?raw";
import forward from "./forward.wgsl?raw";
import { sigmoidLossBackward, sigmoidLossForward } from "./index";

export const sigmoidLossKernels = [
  implement(sigmoidLossForward, { sources: [functions, sum, row, forward], integers: ["labels"], workgroups: () => 1 }),
  implement(sigmoidLossBackward, {
    sources: [functions, backward],
    integers: ["labels"],
    workgroups: ({ rows, classes }) => lanePerElement(rows * classes),
  }),
];
