import { implement, lanePerElement } from "../webgpu/program";
import { addForward } from "./index";
import source from "./kernel.wgsl?raw";

export const addKernels = [
  implement(addForward, { sources: [source], workgroups: ({ size }) => lanePerElement(size) }),
];
