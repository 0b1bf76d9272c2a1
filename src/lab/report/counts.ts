import { SINGLETON } from "./duplicates";

/** Class counts over a set of rows. The last entry of `labelled` is for labels that the model does not know. */
export class Counts {
  rows = 0;
  readonly labelled: number[];
  /** Predicted classes of the rows without a label. */
  readonly predicted: number[];
  /** Row counts by duplicate group id, for the groups that have several rows in the batch. */
  readonly duplicates = new Map<number, number>();

  constructor(classCount: number) {
    this.labelled = new Array(classCount + 1).fill(0);
    this.predicted = new Array(classCount).fill(0);
  }

  addRow(source: "labelled" | "predicted", classIndex: number, duplicateId = SINGLETON): void {
    this.rows++;
    this[source][classIndex]++;
    if (duplicateId !== SINGLETON) this.addDuplicates(duplicateId, 1);
  }

  add(other: Counts): void {
    this.rows += other.rows;
    for (const source of ["labelled", "predicted"] as const) {
      for (let c = 0; c < other[source].length; c++) this[source][c] += other[source][c];
    }
    for (const [id, size] of other.duplicates) this.addDuplicates(id, size);
  }

  /** Labelled and predicted rows together. */
  getClassCount(classIndex: number): number {
    return this.labelled[classIndex] + (this.predicted[classIndex] ?? 0);
  }

  /** The number of different texts. */
  getDistinctCount(): number {
    let count = this.rows;
    for (const size of this.duplicates.values()) count -= size - 1;
    return count;
  }

  /** Kish's effective sample size, rows² / Σ size²: the rows of a duplicate group are taken to share their class. */
  getEffectiveCount(): number {
    let sumOfSquares = this.rows;
    for (const size of this.duplicates.values()) sumOfSquares += size * (size - 1);
    return this.rows ** 2 / Math.max(1, sumOfSquares);
  }

  private addDuplicates(id: number, size: number): void {
    this.duplicates.set(id, (this.duplicates.get(id) ?? 0) + size);
  }
}

export function sumCounts(classCount: number, parts: Iterable<Counts>): Counts {
  const total = new Counts(classCount);
  for (const part of parts) total.add(part);
  return total;
}
