import { joinRegions } from "../webgpu/parameter-buffers";
import { createLaunch, type Implementation, implement, matchLaunch } from "../webgpu/program";
import { adamUpdate } from "./index";
import source from "./kernel.wgsl?raw";

const LANES = 256;
const SHARED_SLOTS = ["stepSize", "epsilon", "beta1", "beta2", "decay", "scale"] as const;

const adamImplementation: Implementation<typeof adamUpdate.slots> = {
  ...implement(adamUpdate, {
    sources: [source],
    integers: ["rows"],
    constants: { LANES },
    workgroups: ({ count, width }) => Math.ceil((count * width) / LANES),
  }),
  /** Weights that lie side by side, as do their moments and gradients, are updated as one. */
  fuse(earlier, args) {
    const first = matchLaunch(earlier, adamUpdate);
    if (!first || first.sparse || args.sparse) return undefined;
    if (SHARED_SLOTS.some((slot) => first[slot] !== args[slot])) return undefined;
    const [value, mean, square, gradient] = (["value", "mean", "square", "gradient"] as const).map((slot) =>
      joinRegions(first[slot], args[slot]),
    );
    if (!value || !mean || !square || !gradient) return undefined;
    return createLaunch(adamImplementation, {
      ...args,
      value,
      mean,
      square,
      gradient,
      count: 1,
      width: value.size / 4,
    });
  },
};

export const adamKernels = [adamImplementation];
