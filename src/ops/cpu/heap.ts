import { OutOfMemory } from "../failures";

export const PAGE = 65536;
/** A cache line, so that two threads never write to one. */
const ALIGNMENT = 64;
/** Kernels read whole vectors past a tensor's end, and ignore the surplus. */
const OVERREAD = 64;

interface Gap {
  start: number;
  end: number;
}

/** First-fit allocation in a WebAssembly memory. The lowest gap wins, so every step reuses memory that is in cache. */
export class Heap {
  /** In address order. The last runs to infinity. */
  private readonly gaps: Gap[];

  constructor(
    private readonly memory: WebAssembly.Memory,
    start: number,
  ) {
    this.gaps = [{ start, end: Number.POSITIVE_INFINITY }];
  }

  /** The block starts at or above `minAddress`. */
  allocate(bytes: number, minAddress = 0): number {
    const size = aligned(bytes);
    const lowest = Math.ceil(minAddress / ALIGNMENT) * ALIGNMENT;
    let index = 0;
    while (this.gaps[index].end - Math.max(this.gaps[index].start, lowest) < size) index++;
    const gap = this.gaps[index];
    const pointer = Math.max(gap.start, lowest);
    if (index === this.gaps.length - 1) this.reach(pointer + size + OVERREAD);
    if (pointer > gap.start) this.gaps.splice(index++, 0, { start: gap.start, end: pointer });
    gap.start = pointer + size;
    if (gap.start === gap.end) this.gaps.splice(index, 1);
    return pointer;
  }

  free(pointer: number, bytes: number): void {
    const end = pointer + aligned(bytes);
    let index = 0;
    while (this.gaps[index].start < pointer) index++;
    if (this.gaps[index].start === end) this.gaps[index].start = pointer;
    else this.gaps.splice(index, 0, { start: pointer, end });
    if (index > 0 && this.gaps[index - 1].end === pointer) {
      this.gaps[index].start = this.gaps[index - 1].start;
      this.gaps.splice(index - 1, 1);
    }
  }

  private reach(end: number): void {
    const missing = end - this.memory.buffer.byteLength;
    if (missing <= 0) return;
    try {
      this.memory.grow(Math.ceil(missing / PAGE));
    } catch {
      throw new OutOfMemory("The model does not fit in memory: use a smaller batch, fewer tokens or fewer units.");
    }
  }
}

function aligned(bytes: number): number {
  return Math.max(1, Math.ceil(bytes / ALIGNMENT)) * ALIGNMENT;
}
