import type { CurvePoint } from "../../lab/session";

/** The most points that one line of a chart has. */
export const MAX_POINTS = 80;

/** Keeps each line of a curve within `MAX_POINTS`, however long the run. */
class LiveCurve {
  private training: CurvePoint[] = [];
  /** How many raw points each training point stands for, and how many the last one has so far. */
  private stride = 1;
  private filled = 0;
  private validation: CurvePoint[] = [];

  add(point: CurvePoint): void {
    if (point.validationLoss !== undefined) this.validation.push(point);
    if (this.filled === 0 && this.training.length === MAX_POINTS) this.halve();
    const partial = this.filled > 0 ? (this.training.pop() as CurvePoint) : point;
    this.training.push(blend(partial, point, 1 / (this.filled + 1)));
    this.filled = (this.filled + 1) % this.stride;
  }

  points(): Curves {
    const last = this.validation.length - 1;
    const every = Math.ceil(last / (MAX_POINTS - 2));
    const losses = this.validation.map((point) => point.validationLoss as number);
    const best = losses.reduce((lowest, loss, i) => (loss < losses[lowest] ? i : lowest), 0);
    return {
      training: [...this.training],
      validation: this.validation.filter((_, i) => i % every === 0 || i === last || i === best),
    };
  }

  private halve(): void {
    const old = this.training;
    this.training = Array.from({ length: old.length / 2 }, (_, i) => blend(old[2 * i], old[2 * i + 1], 0.5));
    this.stride *= 2;
  }
}

/** Training points are means of neighbours. Validation points are as measured, and include the best one. */
export interface Curves {
  training: CurvePoint[];
  validation: CurvePoint[];
}

export interface MemberCurves extends Curves {
  member?: string;
}

/** A blend's members each have a curve of their own, from epoch zero. Any other model has one. */
export class RunCurves {
  private readonly curves = new Map<string | undefined, LiveCurve>();

  add(point: CurvePoint): void {
    const curve = this.curves.get(point.member) ?? new LiveCurve();
    this.curves.set(point.member, curve);
    curve.add(point);
  }

  points(): MemberCurves[] {
    return Array.from(this.curves, ([member, curve]) => ({ member, ...curve.points() }));
  }
}

export function memberCurves(points: CurvePoint[]): MemberCurves[] {
  const curves = new RunCurves();
  for (const point of points) curves.add(point);
  return curves.points();
}

function blend(earlier: CurvePoint, later: CurvePoint, share: number): CurvePoint {
  return {
    epoch: later.epoch,
    loss: earlier.loss + (later.loss - earlier.loss) * share,
    accuracy: earlier.accuracy + (later.accuracy - earlier.accuracy) * share,
  };
}
