import dropout from "../webgpu/dropout.wgsl?raw";
import { implement, lanePerElement } from "../webgpu/program";
import { activationBackward } from "./activation";
import activationGradient from "./activation-backward.wgsl?raw";
import { inputGradientImplementation, weightGradientImplementation } from "./webgpu-backward";
import { denseForwardImplementation } from "./webgpu-forward";

export const denseKernels = [
  denseForwardImplementation,
  implement(activationBackward, {
    sources: [dropout, activationGradient],
    workgroups: ({ size }) => lanePerElement(size),
  }),
  inputGradientImplementation,
  weightGradientImplementation,
];
