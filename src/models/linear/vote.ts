import { type Planes, writeLogits } from "./planes";
import type { RowModel } from "./row-model";
import { softmax } from "./softmax";

/** Keeps a logit finite where every voter's probability has rounded to zero. */
const LEAST_PROBABILITY = 1e-30;

/** Joins linear models by the mean of their probabilities. A lone voter's logits pass through. */
export class Vote {
  private readonly shares: Float64Array;
  private readonly sums: Float64Array;
  /** A voter writes its logits here, and then `cast` is called. */
  readonly logits: Float32Array;

  constructor(
    private readonly voters: number,
    classes: number,
  ) {
    this.shares = new Float64Array(classes);
    this.sums = new Float64Array(classes);
    this.logits = new Float32Array(classes);
  }

  cast(): void {
    if (this.voters === 1) return;
    softmax(this.logits, this.shares);
    for (let c = 0; c < this.sums.length; c++) this.sums[c] += this.shares[c];
  }

  /** Once all have voted, gives the joint logits, which last until the next vote. */
  close(): Float32Array {
    const { voters, sums, logits } = this;
    if (voters === 1) return logits;
    for (let c = 0; c < sums.length; c++) logits[c] = Math.log(Math.max(sums[c] / voters, LEAST_PROBABILITY));
    sums.fill(0);
    return logits;
  }
}

export function linearModel(voters: Planes[], classes: number): RowModel {
  const vote = new Vote(voters.length, classes);
  return {
    logits(row) {
      for (const planes of voters) {
        writeLogits(planes.measure(row), vote.logits, 0);
        vote.cast();
      }
      return vote.close();
    },
    workOf: (row) => (row.end - row.start + 1) * (voters[0].count + 1) * voters.length,
  };
}
