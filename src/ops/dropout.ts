import * as tf from "@tensorflow/tfjs-core";

const HASH_RANGE = 2 ** 24;

/**
 * Element i is kept, and scaled up to make good the loss, when the top 24 bits of `hash(key + i)` reach `threshold`.
 * Kernels recompute this in both passes, so no mask is stored.
 */
export interface Dropout {
  key: number;
  threshold: number;
}

export const NO_DROPOUT: Dropout = { key: 0, threshold: 0 };

/** Chris Wellons's lowbias32. */
export function hash(value: number): number {
  let x = value ^ (value >>> 16);
  x = Math.imul(x, 0x7feb352d);
  x ^= x >>> 15;
  x = Math.imul(x, 0x846ca68b);
  return x ^ (x >>> 16);
}

/** The dropouts of one training step. Each call is a new site, with a mask of its own. */
export function dropoutSource(seed: number, step: number): (rate: number) => Dropout {
  const stepKey = hash(hash(seed) + step);
  let site = 0;
  return (rate) => ({ key: hash(stepKey + site++), threshold: Math.round(rate * HASH_RANGE) });
}

export function getDropoutRate({ threshold }: Dropout): number {
  return threshold / HASH_RANGE;
}

/** What element `index` is multiplied by. */
export function dropoutFactor({ key, threshold }: Dropout, index: number): number {
  return hash(key + index) >>> 8 >= threshold ? HASH_RANGE / (HASH_RANGE - threshold) : 0;
}

/** The factors that the kernels compute on the fly, for the references to multiply by. */
export function dropoutMask<R extends tf.Rank>(dropout: Dropout, shape: tf.ShapeMap[R]): tf.Tensor<R> {
  const mask = new Float32Array(tf.util.sizeFromShape(shape));
  for (let i = 0; i < mask.length; i++) mask[i] = dropoutFactor(dropout, i);
  return tf.tensor(mask, shape);
}
