import { mix } from "../../data/fingerprints";

/** So many texts share a counter that none can be read out of it, or shown to be in it. */
const TEXTS_A_COUNTER = 50;
export const MAX_COUNTERS = 512;

/** Each text adds or takes one from a counter (a count sketch: Charikar et al. 2002). */
function place(key: number, counters: number): { counter: number; sign: number } {
  const hash = mix(mix(0x2545f491, Math.floor(key / 2 ** 32)), key) >>> 0;
  return { counter: (hash >>> 1) % counters, sign: hash & 1 ? 1 : -1 };
}

/** Enough to tell that a large part of a file was trained on, and too little to tell which rows. */
export function sketchOf(keys: Set<number>): number[] {
  const sketch = new Array<number>(Math.min(MAX_COUNTERS, Math.floor(keys.size / TEXTS_A_COUNTER))).fill(0);
  if (sketch.length === 0) return sketch;
  for (const key of keys) {
    const { counter, sign } = place(key, sketch.length);
    sketch[counter] += sign;
  }
  return sketch;
}

/** The same counters for a batch. Texts that both have make the two agree. */
export class OverlapCheck {
  private readonly own: number[];

  constructor(private readonly trained: number[]) {
    this.own = trained.map(() => 0);
  }

  add(key: number): void {
    if (this.own.length === 0) return;
    const { counter, sign } = place(key, this.own.length);
    this.own[counter] += sign;
  }

  /** True if they agree more than unrelated texts do once in a thousand times. */
  found(): boolean {
    const products = this.own.map((count, counter) => count * this.trained[counter]);
    return products.reduce((total, product) => total + product, 0) > 3.1 * Math.hypot(...products);
  }
}
