import type { CSSProperties } from "react";

const NEGATIVE = "var(--negative)";
const NEUTRAL = "var(--neutral)";
const POSITIVE = "var(--positive)";
const OTHERS = ["#cf4444", "#9467d6", "#b89a00", "#dd6fb0", "#149db5", "#4f9f45", "#a5694a", "#5a62b8"];
const LONGEST_SCALE = 10;

const NAMED: [RegExp, string][] = [
  [/^(neg|negative|negativ[oa]?|négatif|bad|负面|差评|سلبي)$/i, NEGATIVE],
  [/^(neu|neutral|neutr[eo]|mixed|中性|محايد)$/i, NEUTRAL],
  [/^(pos|positive|positiv[oa]?|positif|good|正面|好评|إيجابي)$/i, POSITIVE],
];

export function isNeutral(name: string): boolean {
  return namedColour(name) === NEUTRAL;
}

function namedColour(name: string): string | undefined {
  return NAMED.find(([pattern]) => pattern.test(name))?.[1];
}

/** From orange through grey to blue. */
function onScale(position: number): string {
  const strength = Math.round(Math.abs(2 * position - 1) * 100);
  return `color-mix(in oklab, ${position < 0.5 ? NEGATIVE : POSITIVE} ${strength}%, ${NEUTRAL})`;
}

function otherColour(index: number): string {
  // Steps of the golden angle keep neighbours apart however many there are.
  return OTHERS[index] ?? `oklch(0.64 0.13 ${((index * 137.508) % 360).toFixed(1)})`;
}

/** The one owner of class colours. Numbers, such as stars, are a scale; classes come in natural order. */
export function classColour(classes: readonly string[], name: string): string {
  const index = classes.indexOf(name);
  if (index < 0) return namedColour(name) ?? "var(--faint)";
  const isScale = classes.length <= LONGEST_SCALE && classes.every((each) => Number.isFinite(Number(each)));
  if (isScale) return onScale(index / Math.max(1, classes.length - 1));
  // The first of the other colours is too near orange to stand beside it.
  return namedColour(name) ?? otherColour(classes.some(namedColour) ? index + 1 : index);
}

/** Sets `--class`, which the style sheets paint with, and `--amount`, which sizes a bar or deepens a shade. */
export function classStyle(classes: readonly string[], name: string, amount?: number): CSSProperties {
  return { "--class": classColour(classes, name), "--amount": amount } as CSSProperties;
}
