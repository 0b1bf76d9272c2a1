import type { Learner } from "../models/architecture";
import type { CurvePoint } from "./progress";

const SECONDS_BETWEEN_POINTS = 0.2;
const MOST_POINTS = 2000;

export interface Reckoning {
  curve: CurvePoint[];
  rows: number;
  seconds: number;
}

/** Counts training's rows and seconds, and turns the device's running tally into a curve. */
export class Meter {
  curve: CurvePoint[];
  private rows: number;
  private seconds: number;
  private pendingRows = 0;
  private stretchStart: number;

  constructor(
    private readonly learner: Learner,
    private readonly rowsPerEpoch: number,
    private readonly now: () => number,
    { curve, rows, seconds }: Reckoning = { curve: [], rows: 0, seconds: 0 },
  ) {
    this.curve = [...curve];
    this.rows = rows;
    this.seconds = seconds;
    this.stretchStart = now();
  }

  /** A copy. It is complete at an epoch's end, where a point is always taken. */
  reckoning(): Reckoning {
    return { curve: [...this.curve], rows: this.rows, seconds: this.seconds };
  }

  get rowsPerSecond(): number {
    return this.seconds > 0 ? this.rows / this.seconds : 0;
  }

  /**
   * A GPU takes steps on trust, so this goes by the rows handed over and not by the clock: otherwise a slow one
   * would build up minutes of work that Pause and Stop must wait for. No point is due just before a validation's, as
   * that one would then be the mean of a few rows, and a spike.
   */
  isPointDue(rowsToValidation: number): boolean {
    const usualRows = this.rowsPerSecond * SECONDS_BETWEEN_POINTS;
    return this.pendingRows >= usualRows && rowsToValidation >= usualRows / 2;
  }

  count(rows: number): void {
    this.pendingRows += rows;
  }

  /** Waits for the device to finish the pending rows. Gives nothing if their loss is not a number. */
  async takePoint(): Promise<CurvePoint | undefined> {
    const { loss, correct } = await this.learner.takeTally();
    if (!Number.isFinite(loss)) return undefined;
    const rows = this.pendingRows;
    this.rows += rows;
    this.pendingRows = 0;
    this.seconds += (this.now() - this.stretchStart) / 1000;
    this.restartClock();
    const point = { epoch: this.rows / this.rowsPerEpoch, loss: loss / rows, accuracy: correct / rows };
    if (this.curve.length >= MOST_POINTS) this.thinCurve();
    this.curve.push(point);
    return point;
  }

  /** Leaves the time since the last point out of the count. */
  restartClock(): void {
    this.stretchStart = this.now();
  }

  private thinCurve(): void {
    this.curve = this.curve.filter((point, i) => i % 2 === 0 || point.validationLoss !== undefined);
  }
}
