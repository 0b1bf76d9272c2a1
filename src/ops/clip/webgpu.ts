import { joinRegions } from "../webgpu/parameter-buffers";
import { createLaunch, type Implementation, implement, matchLaunch } from "../webgpu/program";
import sum from "../webgpu/sum.wgsl?raw";
import { addSquares, clipScale } from "./index";
import scale from "./scale.wgsl?raw";
import squares from "./squares.wgsl?raw";

const squaresImplementation: Implementation<typeof addSquares.slots> = {
  ...implement(addSquares, { sources: [sum, squares], constants: { LANES: 256 }, workgroups: ({ parts }) => parts }),
  /** Gradients that lie side by side are summed as one. */
  fuse(earlier, args) {
    const first = matchLaunch(earlier, addSquares);
    const x = first?.sums === args.sums && joinRegions(first.x, args.x);
    return x ? createLaunch(squaresImplementation, { ...args, x, size: x.size / 4 }) : undefined;
  },
};

export const clipKernels = [
  squaresImplementation,
  implement(clipScale, { sources: [sum, scale], workgroups: () => 1 }),
];
