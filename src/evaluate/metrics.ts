/** Row counts, `confusion[true class][predicted class]`. */
export type Confusion = number[][];

/** The diagonal, row sums and column sums of a confusion matrix: all that its scores depend on. */
export interface ClassTotals {
  right: number[];
  actual: number[];
  predicted: number[];
}

export interface ClassScores {
  precision: number;
  recall: number;
  f1: number;
  /** How many rows truly have the class. */
  support: number;
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** 0 where there is nothing to take a share of. */
export function share(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}

export function confusionMatrix(truth: Int32Array, predicted: Int32Array, classes: number): Confusion {
  const confusion = Array.from({ length: classes }, () => new Array<number>(classes).fill(0));
  for (let row = 0; row < truth.length; row++) confusion[truth[row]][predicted[row]]++;
  return confusion;
}

export function classTotals(confusion: Confusion): ClassTotals {
  return {
    right: confusion.map((row, c) => row[c]),
    actual: confusion.map(sum),
    predicted: confusion.map((_, c) => sum(confusion.map((row) => row[c]))),
  };
}

/** With 3 right of 4 predicted and 6 actual: precision 0.75, recall 0.5, F1 0.6. An empty class scores 0. */
export function classScores({ right, actual, predicted }: ClassTotals, c: number): ClassScores {
  return {
    precision: share(right[c], predicted[c]),
    recall: share(right[c], actual[c]),
    f1: share(2 * right[c], actual[c] + predicted[c]),
    support: actual[c],
  };
}

export function accuracy({ right, actual }: ClassTotals): number {
  return share(sum(right), sum(actual));
}

/** The classes with at least one true row. Recall is undefined for any other, so macro averages leave it out. */
export function getPresentClasses({ actual }: ClassTotals): number[] {
  return [...actual.keys()].filter((c) => actual[c] > 0);
}

/** scikit-learn's `f1_score(average="macro", labels=np.unique(y_true))`. */
export function macroF1(totals: ClassTotals): number {
  const scores = getPresentClasses(totals).map((c) => classScores(totals, c).f1);
  return share(sum(scores), scores.length);
}
