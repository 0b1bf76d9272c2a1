import type { LoopSettings } from "../models/architecture";

export type Standing = Readonly<{ bestEpoch: number | null; bestLoss: number; slowedAt: number }>;

/** Decides, from validation losses alone, which weights to keep, when to slow down and when to stop. */
export class Schedule {
  constructor(
    private readonly settings: Pick<LoopSettings, "epochs" | "patience">,
    public standing: Standing = { bestEpoch: null, bestLoss: Number.POSITIVE_INFINITY, slowedAt: 0 },
  ) {}

  /** Where training will end unless the loss improves. */
  get lastEpoch(): number {
    return Math.min(this.settings.epochs, (this.standing.bestEpoch ?? 0) + this.settings.patience);
  }

  isBest(loss: number): boolean {
    return loss < this.standing.bestLoss;
  }

  recordBest(bestEpoch: number, bestLoss: number): void {
    this.standing = { ...this.standing, bestEpoch, bestLoss };
  }

  recordStall(epoch: number): "wait" | "slow down" | "give up" {
    // Checks fall on the same rows of every epoch, so whole epochs lie between them, but for rounding.
    const hasPassed = (epochs: number, since: number): boolean => epoch - since >= epochs - 1e-9;
    const bestEpoch = this.standing.bestEpoch ?? 0;
    if (hasPassed(this.settings.patience, bestEpoch)) return "give up";
    if (!hasPassed(1, Math.max(bestEpoch, this.standing.slowedAt))) return "wait";
    this.standing = { ...this.standing, slowedAt: epoch };
    return "slow down";
  }
}
