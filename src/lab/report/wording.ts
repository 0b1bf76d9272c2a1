import { percent } from "../../basics/format";
import type { Score } from "../../evaluate/intervals";

export function withRange({ value, low, high }: Score): string {
  return `${percent(value)} (${percent(low)} to ${percent(high)})`;
}

export function points(change: number): string {
  const whole = Math.round(Math.abs(100 * change));
  return whole === 0 ? "under a point" : `${whole} point${whole === 1 ? "" : "s"}`;
}

/** A class as it reads after "are": negative, but class 1 or "joy". */
export function className(name: string): string {
  return /^(very )?(negative|neutral|positive|toxic|offensive|spam)$/i.test(name) ? name.toLowerCase() : `“${name}”`;
}
