import { OutOfMemory } from "../failures";

/** A bindable range of a buffer, in bytes. Bind groups are cached by the identity of their regions. */
export interface Region {
  buffer: GPUBuffer;
  offset: number;
  size: number;
}

export interface PooledRegion extends Region {
  isInUse: boolean;
  /** Whether it was acquired since the last `trim`. */
  isRecent: boolean;
}

const MIN_BUFFER_BYTES = 1024;

const formatMegabytes = (bytes: number): string => `${Math.ceil(bytes / 2 ** 20).toLocaleString("en")} MB`;

export function getMaxTensorBytes({ limits }: GPUDevice): number {
  return 256 * Math.floor(Math.min(limits.maxBufferSize, limits.maxStorageBufferBindingSize) / 256);
}

/** The buffer starts as zeros. */
export function createRegion(device: GPUDevice, size: number): Region {
  const limit = getMaxTensorBytes(device);
  if (size > limit) {
    throw new OutOfMemory(
      `This model needs ${formatMegabytes(size)} in one piece and the graphics card allows ${formatMegabytes(limit)}, ` +
        "so lower the batch size or the model's sizes, or use the CPU.",
    );
  }
  const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
  return { buffer: device.createBuffer({ size, usage }), offset: 0, size };
}

/**
 * Reuses buffers by size, rounded up to a power of two since each batch has a new one. It always hands out the first
 * free buffer of a size, so that a repeated step gets the same buffers in the same roles and reuses its bind groups.
 */
export class BufferPool {
  private readonly regionsBySize = new Map<number, PooledRegion[]>();
  private readonly maxBytes: number;

  constructor(private readonly device: GPUDevice) {
    this.maxBytes = getMaxTensorBytes(device);
  }

  /** Clear the region's `isInUse` to release it. */
  acquire(bytes: number): PooledRegion {
    const rounded = 2 ** Math.ceil(Math.log2(Math.max(bytes, MIN_BUFFER_BYTES)));
    const size = Math.max(bytes, Math.min(rounded, this.maxBytes));
    const regions = this.regionsBySize.get(size) ?? [];
    let region = regions.find(({ isInUse }) => !isInUse);
    if (!region) {
      region = { ...createRegion(this.device, size), isInUse: true, isRecent: true };
      this.regionsBySize.set(size, [...regions, region]);
    }
    region.isInUse = true;
    region.isRecent = true;
    return region;
  }

  /** Removes free buffers and returns them to be destroyed: all, or only those not acquired since the last call. */
  trim(includesRecent: boolean): GPUBuffer[] {
    const removed: GPUBuffer[] = [];
    for (const [size, regions] of this.regionsBySize) {
      const isIdle = ({ isInUse, isRecent }: PooledRegion): boolean => !isInUse && (includesRecent || !isRecent);
      removed.push(...regions.filter(isIdle).map(({ buffer }) => buffer));
      this.regionsBySize.set(
        size,
        regions.filter((region) => !isIdle(region)),
      );
      for (const region of regions) region.isRecent = false;
    }
    return removed;
  }
}
