import { implement, lanePerElement } from "../webgpu/program";
import backward from "./backward.wgsl?raw";
import forward from "./forward.wgsl?raw";
import { poolBackward, poolForward } from "./index";

const workgroups = ({ texts, width }: { texts: number; width: number }): number => lanePerElement(texts * width);

export const meanPoolKernels = [
  implement(poolForward, { sources: [forward], integers: ["offsets"], workgroups }),
  implement(poolBackward, { sources: [backward], integers: ["offsets"], workgroups }),
];
