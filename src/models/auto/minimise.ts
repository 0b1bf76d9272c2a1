const MOST_STEPS = 150;
/** A step may raise the value, but not above the highest of this many before it. */
const MEMORY = 8;

export interface Objective {
  start: Float64Array;
  /** This many of the first numbers may not go below zero. */
  nonNegative: number;
  /** The search ends when no free number's slope is steeper. */
  tolerance: number;
  at(point: Float64Array): Promise<{ value: number; gradient: Float64Array }>;
}

/** The lowest point of a smooth, strictly convex function, by projected gradient steps of Barzilai–Borwein length. */
export async function minimise({ start, nonNegative, tolerance, at }: Objective): Promise<Float64Array> {
  let point = start;
  let here = await at(point);
  const values = [here.value];
  let length = 1 / Math.max(1, Math.hypot(...here.gradient));
  const isSettled = (slope: number, i: number): boolean =>
    Math.abs(slope) < tolerance || (i < nonNegative && point[i] === 0 && slope > 0);
  for (let step = 0; step < MOST_STEPS && !here.gradient.every(isSettled); step++) {
    const next = point.map((value, i) => Math.max(value - length * here.gradient[i], i < nonNegative ? 0 : -Infinity));
    const there = await at(next);
    if (!(there.value < Math.max(...values.slice(-MEMORY)))) {
      length /= 4;
      continue;
    }
    let squares = 0;
    let curvature = 0;
    next.forEach((value, i) => {
      squares += (value - point[i]) ** 2;
      curvature += (value - point[i]) * (there.gradient[i] - here.gradient[i]);
    });
    if (curvature > 0) length = squares / curvature;
    [point, here] = [next, there];
    values.push(here.value);
  }
  return point;
}
