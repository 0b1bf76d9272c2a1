export function countClasses(labels: Int32Array, classes: number): Int32Array {
  const counts = new Int32Array(classes);
  for (const label of labels) counts[label]++;
  return counts;
}

/** Labels from `classes` on, which the model does not know, are passed over. */
export function commonestClass(labels: Int32Array, classes: number): number {
  const known = labels.filter((label) => label < classes);
  const counts = countClasses(known, classes);
  return counts.indexOf(Math.max(...counts));
}

/** Each class's inverse share to the power `balance`, scaled so that the mean row weighs one. */
export function classWeights(counts: Int32Array, balance: number): Float32Array {
  const weights = Float32Array.from(counts, (count) => Math.max(1, count) ** -balance);
  const rows = counts.reduce((sum, count) => sum + count, 0);
  const total = counts.reduce((sum, count, label) => sum + count * weights[label], 0);
  return weights.map((weight) => (weight * rows) / total);
}
