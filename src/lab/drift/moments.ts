export interface Spread {
  count: number;
  mean: number;
  variance: number;
}

/** The mean and variance of values that are seen once. */
export class Moments {
  private count = 0;
  private total = 0;
  private squares = 0;

  add(value: number): void {
    this.count++;
    this.total += value;
    this.squares += value ** 2;
  }

  spread(): Spread {
    const { count } = this;
    const mean = this.total / Math.max(1, count);
    return { count, mean, variance: Math.max(0, this.squares - count * mean ** 2) / Math.max(1, count - 1) };
  }
}

export function spreadOf(values: number[]): Spread {
  const moments = new Moments();
  for (const value of values) moments.add(value);
  return moments.spread();
}
