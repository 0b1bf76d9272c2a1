import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** Gives the next number in [0, 1). */
export type Random = () => number;

/** Mixes a seed with a purpose, so that neighbouring seeds and different purposes share nothing. */
export function deriveSeed(seed: number, purpose: string): number {
  let hash = seed | 0;
  for (let i = 0; i < purpose.length; i++) {
    hash = Math.imul(hash ^ purpose.charCodeAt(i), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}

/** Each purpose (splitting, initialising, shuffling) has its own stream, so changing one moves no other. */
export function seededRandom(seed: number, purpose: string): Random {
  const generator = xoroshiro128plus(deriveSeed(seed, purpose));
  return () => (generator.next() >>> 0) / 2 ** 32;
}

/** Shuffles in place and returns its argument. */
export function shuffle<List extends Int32Array | unknown[]>(list: List, random: Random): List {
  for (let i = list.length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    const held = list[i];
    list[i] = list[j];
    list[j] = held;
  }
  return list;
}

/** 0, 1, ... count - 1. */
export function indices(count: number): Int32Array {
  const list = new Int32Array(count);
  for (let i = 0; i < count; i++) list[i] = i;
  return list;
}
