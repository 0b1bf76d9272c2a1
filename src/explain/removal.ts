/** Part of a text, in UTF-16 code units. */
export interface Span {
  start: number;
  end: number;
}

/** What lies between the spans, less the spaces that touch them. Spans are in order. */
function remainder(text: string, spans: readonly Span[]): Span[] {
  const pieces: Span[] = [];
  for (let i = 0; i <= spans.length; i++) {
    let start = i === 0 ? 0 : spans[i - 1].end;
    let end = i === spans.length ? text.length : spans[i].start;
    while (i > 0 && start < end && text[start] === " ") start++;
    while (i < spans.length && start < end && text[end - 1] === " ") end--;
    if (start < end) pieces.push({ start, end });
  }
  return pieces;
}

/** One space is left in each gap: with none the neighbours would run together, and RoBERTa reads a second as a token. */
export function withoutSpans(text: string, spans: readonly Span[]): string {
  return remainder(text, spans)
    .map(({ start, end }) => text.slice(start, end))
    .join(" ");
}

/** Gives, for the place of a character in `withoutSpans(text, spans)`, its place in `text`. */
export function placesBeforeRemoval(text: string, spans: readonly Span[]): (place: number) => number {
  let length = 0;
  const pieces = remainder(text, spans).map(({ start, end }) => {
    const from = length;
    length += end - start + 1;
    return { from, shift: start - from };
  });
  return (place) => place + (pieces.findLast(({ from }) => from <= place)?.shift ?? 0);
}
