import type { Row } from "./vectorizer";

/** About what calibration finds, so that the loss reads like a network's while training. */
export const LOGITS_PER_MARGIN = 1.8;

/** Two classes share one plane, which faces the second. More have one each, facing it and away from the rest. */
export function planeCount(classes: number): number {
  return classes === 2 ? 1 : classes;
}

/** The separating hyperplanes of a linear classifier. */
export class Planes {
  readonly count: number;
  private readonly margins: Float64Array;

  /** `weights` is [features, planes]. */
  constructor(
    readonly weights: Float32Array,
    readonly biases: Float32Array,
  ) {
    this.count = biases.length;
    this.margins = new Float64Array(this.count);
  }

  /** The class that a plane faces. */
  classOf(plane: number): number {
    return this.count === 1 ? 1 : plane;
  }

  /** The row's margin to each plane. The next call overwrites them. */
  measure({ start, end, columns, values }: Row): Float64Array {
    const { weights, biases, count, margins } = this;
    // One running sum waits on each addition, so three take hardly longer. Spare ones repeat the last plane.
    for (let a = 0; a < count; a += 3) {
      const b = Math.min(a + 1, count - 1);
      const c = Math.min(a + 2, count - 1);
      let sumA = biases[a];
      let sumB = biases[b];
      let sumC = biases[c];
      for (let i = start; i < end; i++) {
        const at = columns[i] * count;
        const value = values[i];
        sumA += weights[at + a] * value;
        sumB += weights[at + b] * value;
        sumC += weights[at + c] * value;
      }
      margins[a] = sumA;
      margins[b] = sumB;
      margins[c] = sumC;
    }
    return margins;
  }

  /** Adds `step` times the row to a plane. The bias is the weight of a feature that is always 1. */
  move({ start, end, columns, values }: Row, plane: number, step: number, biasShare = 1): void {
    const { weights, count } = this;
    this.biases[plane] += biasShare * step;
    // A row's columns are distinct, so four loads can precede four stores. That is twice as fast as alternating them.
    let i = start;
    for (; i + 4 <= end; i += 4) {
      const offset0 = columns[i] * count + plane;
      const offset1 = columns[i + 1] * count + plane;
      const offset2 = columns[i + 2] * count + plane;
      const offset3 = columns[i + 3] * count + plane;
      const weight0 = weights[offset0] + step * values[i];
      const weight1 = weights[offset1] + step * values[i + 1];
      const weight2 = weights[offset2] + step * values[i + 2];
      const weight3 = weights[offset3] + step * values[i + 3];
      weights[offset0] = weight0;
      weights[offset1] = weight1;
      weights[offset2] = weight2;
      weights[offset3] = weight3;
    }
    for (; i < end; i++) weights[columns[i] * count + plane] += step * values[i];
  }

  /** Adds `steps[c]` times the row to the weights behind the logit of class c. Two classes' steps are opposites. */
  moveLogits(row: Row, steps: Float64Array, biasShare = 1): void {
    for (let plane = 0; plane < this.count; plane++) {
      this.move(row, plane, steps[this.classOf(plane)] / LOGITS_PER_MARGIN, biasShare);
    }
  }
}

export function zeroPlanes(features: number, classes: number): Planes {
  const count = planeCount(classes);
  return new Planes(new Float32Array(features * count), new Float32Array(count));
}

/** Writes a row's logits, one a class, from position `at`. */
export function writeLogits(margins: Float64Array, logits: Float32Array, at: number): void {
  let next = at;
  if (margins.length === 1) logits[next++] = -LOGITS_PER_MARGIN * margins[0];
  for (let plane = 0; plane < margins.length; plane++) logits[next++] = LOGITS_PER_MARGIN * margins[plane];
}
