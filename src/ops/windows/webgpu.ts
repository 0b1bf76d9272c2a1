import { implement, lanePerElement } from "../webgpu/program";
import backward from "./backward.wgsl?raw";
import forward from "./forward.wgsl?raw";
import { windowsBackward, windowsForward } from "./index";

const integers = ["offsets", "textOf"] as const;

export const windowsKernels = [
  implement(windowsForward, {
    sources: [forward],
    integers,
    workgroups: ({ tokens, span, width }) => lanePerElement(tokens * span * width),
  }),
  implement(windowsBackward, {
    sources: [backward],
    integers,
    workgroups: ({ tokens, width }) => lanePerElement(tokens * width),
  }),
];
