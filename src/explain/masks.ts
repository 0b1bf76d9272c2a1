import { indices, type Random } from "../data/random";

const KERNEL_WIDTH = 25;

/** A distinct variant of a text. */
export interface Mask {
  /** 1 for each unit that stays. */
  kept: Uint8Array;
  /** Its closeness to the whole text, times how often it is drawn. */
  weight: number;
}

/** LIME's kernel on 100 times the cosine distance from the whole text, which for a mask is 1 - sqrt(kept / units). */
export function closeness(kept: number, units: number): number {
  if (kept === units) return 1;
  const distance = 100 * (1 - Math.sqrt(kept / units));
  return Math.sqrt(Math.exp(-(distance ** 2) / KERNEL_WIDTH ** 2));
}

/** The whole text, then samples that each remove k units, with k uniform in 1..units. Repeats are merged. */
export function sampleMasks(units: number, samples: number, random: Random): Mask[] {
  const masks = new Map<string, Mask>();
  const order = indices(units);
  const kept = new Uint8Array(units);
  // The mask again, 16 units to a character, as a short key.
  const packed = new Array<number>(Math.ceil(units / 16));
  for (let sample = 0; sample < samples; sample++) {
    const removed = sample === 0 ? 0 : 1 + Math.floor(random() * units);
    kept.fill(1);
    packed.fill(0);
    for (let i = 0; i < removed; i++) {
      const j = i + Math.floor(random() * (units - i));
      const unit = order[j];
      order[j] = order[i];
      order[i] = unit;
      kept[unit] = 0;
      packed[unit >> 4] |= 1 << (unit & 15);
    }
    const key = String.fromCharCode(...packed);
    const weight = closeness(units - removed, units);
    const repeated = masks.get(key);
    if (repeated) repeated.weight += weight;
    else masks.set(key, { kept: kept.slice(), weight });
  }
  return [...masks.values()];
}

/** Every subset, the whole text first, each weighted by how often `sampleMasks` would draw it on average. */
export function allMasks(units: number, samples: number): Mask[] {
  const subsetsOfSize = [1];
  for (let k = 1; k <= units; k++) subsetsOfSize.push((subsetsOfSize[k - 1] * (units - k + 1)) / k);
  return Array.from({ length: 2 ** units }, (_, removedBits) => {
    const kept = new Uint8Array(units);
    let size = 0;
    for (let unit = 0; unit < units; unit++) {
      kept[unit] = 1 - ((removedBits >> unit) & 1);
      size += kept[unit];
    }
    const draws = removedBits === 0 ? 1 : (samples - 1) / units / subsetsOfSize[size];
    return { kept, weight: draws * closeness(size, units) };
  });
}
