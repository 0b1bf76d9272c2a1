import { unfamiliarShare } from "./familiar-words";
import { Moments, type Spread } from "./moments";

export interface TextProfile {
  /** The share of a text's words that are not familiar. */
  unfamiliar: Spread;
  /** The logarithm of its number of words. */
  logLength?: Spread;
}

/** Accumulates a `TextProfile`. Without `familiarWords`, it measures only lengths. */
export class TextStatistics {
  private readonly unfamiliar = new Moments();
  private readonly logLength = new Moments();
  private readonly getUnfamiliarFraction?: (words: Int32Array) => number;

  constructor(familiarWords?: string) {
    this.getUnfamiliarFraction = familiarWords === undefined ? undefined : unfamiliarShare(familiarWords);
  }

  add(words: Int32Array): void {
    if (words.length === 0) return;
    if (this.getUnfamiliarFraction) this.unfamiliar.add(this.getUnfamiliarFraction(words));
    this.logLength.add(Math.log(words.length));
  }

  getProfile(): Required<TextProfile> {
    return { unfamiliar: this.unfamiliar.spread(), logLength: this.logLength.spread() };
  }
}
