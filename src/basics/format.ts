const LIST = new Intl.ListFormat("en-GB");

/** Rounding never turns "nearly all" into 100% or "a few" into 0%. */
export function percent(share: number, digits = 0): string {
  const text = (100 * share).toFixed(digits);
  const unit = 10 ** -digits;
  if (Number(text) === 0 && share > 0) return `<${unit.toFixed(digits)}%`;
  if (Number(text) === 100 && share < 1) return `>${(100 - unit).toFixed(digits)}%`;
  return `${text}%`;
}

export function score(value: number): string {
  return value.toFixed(3);
}

/** "a, b and c". */
export function listOf(items: Iterable<string>): string {
  return LIST.format(items);
}
