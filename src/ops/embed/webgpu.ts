import dropout from "../webgpu/dropout.wgsl?raw";
import { implement, lanePerElement } from "../webgpu/program";
import backward from "./backward.wgsl?raw";
import forward from "./forward.wgsl?raw";
import { embedBackward, embedForward } from "./index";
import mask from "./mask.wgsl?raw";

const workgroups = ({ rows, width }: { rows: number; width: number }): number => lanePerElement(rows * width);

export const embedKernels = [
  implement(embedForward, { sources: [dropout, mask, forward], integers: ["ids", "textOf"], workgroups }),
  implement(embedBackward, {
    sources: [dropout, mask, backward],
    integers: ["offsets", "members", "textOf"],
    workgroups,
  }),
];
