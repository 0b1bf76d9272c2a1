import { implement, lanePerElement } from "../webgpu/program";
import backward from "./backward.wgsl?raw";
import forward from "./forward.wgsl?raw";
import { maxBackward, maxForward } from "./index";

const workgroups = ({ runs, width }: { runs: number; width: number }): number => lanePerElement(runs * width);

export const maxPoolKernels = [
  implement(maxForward, { sources: [forward], integers: ["offsets"], workgroups }),
  implement(maxBackward, { sources: [backward], integers: ["offsets"], workgroups }),
];
