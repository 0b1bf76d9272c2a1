import { createRegion, getMaxTensorBytes, type Region } from "./buffer-pool";

/** Every device accepts a multiple of this as a storage binding's offset. */
const ALIGNMENT_BYTES = 256;
/** Larger allocations can fail on fragmented memory, and save little. */
const MAX_BUFFER_BYTES = 2 ** 28;

export interface ParameterRegion extends Region {
  owner: ParameterBuffer;
  /** The same range of the owner's gradient buffer. */
  gradient?: Region & { isInUse: boolean };
}

/**
 * One buffer that holds many weights side by side, and a second with the same layout for their gradients. The padding
 * between weights stays zero, so an element-wise kernel can cover a run of them in one dispatch.
 */
export class ParameterBuffer {
  readonly regions: ParameterRegion[] = [];
  private readonly values: Region;
  private gradients?: Region;
  private referenceCount: number;

  constructor(
    private readonly device: GPUDevice,
    sizes: number[],
  ) {
    const byteCount = sizes.reduce((sum, size) => sum + size, 0);
    this.values = createRegion(device, byteCount);
    let offset = 0;
    for (const size of sizes) {
      this.regions.push({ buffer: this.values.buffer, offset, size, owner: this });
      offset += size;
    }
    this.referenceCount = sizes.length;
  }

  /** Undefined while an earlier gradient of this weight is alive. Follow it with `release`. */
  acquireGradient(region: ParameterRegion): ParameterRegion["gradient"] {
    this.gradients ??= createRegion(this.device, this.values.size);
    region.gradient ??= { buffer: this.gradients.buffer, offset: region.offset, size: region.size, isInUse: false };
    if (region.gradient.isInUse) return undefined;
    region.gradient.isInUse = true;
    this.referenceCount++;
    return region.gradient;
  }

  /** Call it once for each region. The last call returns the buffers to be destroyed. */
  release(): GPUBuffer[] {
    return --this.referenceCount > 0 ? [] : [this.values, this.gradients].flatMap((region) => region?.buffer ?? []);
  }
}

/** One region for each of `byteCounts`, in order, in as few buffers as the device allows. */
export function createParameterRegions(device: GPUDevice, byteCounts: number[]): ParameterRegion[] {
  const maxBytes = Math.min(MAX_BUFFER_BYTES, getMaxTensorBytes(device));
  const groups: number[][] = [];
  let usedBytes = Number.POSITIVE_INFINITY;
  for (const byteCount of byteCounts) {
    const size = ALIGNMENT_BYTES * Math.max(1, Math.ceil(byteCount / ALIGNMENT_BYTES));
    if (usedBytes + size > maxBytes) {
      groups.push([]);
      usedBytes = 0;
    }
    groups[groups.length - 1].push(size);
    usedBytes += size;
  }
  return groups.flatMap((sizes) => new ParameterBuffer(device, sizes).regions);
}

const joinedRegions = new WeakMap<Region, WeakMap<Region, Region>>();

/** The region that spans both, if `second` starts where `first` ends. It is the same object on every call. */
export function joinRegions(first: Region | null, second: Region | null): Region | undefined {
  if (!first || first.buffer !== second?.buffer || first.offset + first.size !== second.offset) return undefined;
  const joined = joinedRegions.get(first) ?? new WeakMap<Region, Region>();
  if (!joined.has(second)) {
    joined.set(second, { buffer: first.buffer, offset: first.offset, size: first.size + second.size });
    joinedRegions.set(first, joined);
  }
  return joined.get(second);
}
