import { fuseIntoDense } from "../dense/webgpu-forward";
import functions from "../webgpu/functions.wgsl?raw";
import { implement, lanePerElement } from "../webgpu/program";
import backward from "./backward.wgsl?raw";
import curves from "./curves.wgsl?raw";
import forward from "./forward.wgsl?raw";
import { curveBackward, curveForward } from "./index";

const workgroups = ({ size }: { size: number }): number => lanePerElement(size);

export const curveKernels = [
  { ...implement(curveForward, { sources: [functions, curves, forward], workgroups }), fuse: fuseIntoDense },
  implement(curveBackward, { sources: [functions, curves, backward], workgroups }),
];
