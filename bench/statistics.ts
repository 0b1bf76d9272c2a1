export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
}

/** Each round's two figures were taken moments apart, so a machine's slow spells cancel in their ratio. */
export function medianRatio(above: number[], below: number[]): number {
  return median(above.map((value, round) => value / below[round]));
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function geometricMean(values: number[]): number {
  return Math.exp(mean(values.map(Math.log)));
}
