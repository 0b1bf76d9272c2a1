import activation from "../dense/activation.wgsl?raw";
import dropout from "../webgpu/dropout.wgsl?raw";
import { implement, lanePerElement } from "../webgpu/program";
import { sparseProduct } from "./index";
import source from "./kernel.wgsl?raw";

export const sparseDenseKernels = [
  implement(sparseProduct, {
    sources: [dropout, activation, source],
    integers: ["offsets", "columns"],
    workgroups: ({ rows, width }) => lanePerElement(rows * width),
  }),
];
