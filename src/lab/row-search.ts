import type { Dataset } from "../data/dataset";
import type { Breathe } from "../data/steps";
import { paced } from "../text/paced";
import type { TextSettings } from "../text/settings";
import { createTokenizer } from "../text/tokenize";

export interface RowQuery {
  /** Words and quoted phrases, all of which a text must contain, in any case and order. */
  search: string;
  label: number | null;
}

/** A token, or several joined by spaces, as the pipeline gives them. */
export interface Term {
  term: string;
  settings: TextSettings;
}

export interface RowExcerpt {
  row: number;
  label: number;
  /** Plain text and matches by turns, plain first. */
  parts: string[];
}

type Rows = Pick<Dataset, "texts" | "labels">;

export type Span = [start: number, end: number];

const EXCERPT = 400;

/** Longest first, so that a match is marked whole. What is typed is never read as a pattern. */
function patternsOf(search: string): string[] {
  const terms = [...search.matchAll(/["“]([^"”]*)["”]?|\S+/g)].map(([word, phrase]) => (phrase ?? word).trim());
  return terms
    .filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .map((term) =>
      term
        .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
        .replace(/['’]/g, "['’]")
        .replace(/\s+/g, "\\s+"),
    );
}

/** The matching rows, in the order of `within` if that is given. */
export async function findRows(
  { texts, labels }: Rows,
  { search, label }: RowQuery,
  within: Int32Array | null,
  breathe: Breathe,
): Promise<Int32Array> {
  const patterns = patternsOf(search).map((pattern) => new RegExp(pattern, "iu"));
  const found = new Int32Array((within ?? texts).length);
  let count = 0;
  await paced(found.length, breathe, (i) => {
    const row = within ? within[i] : i;
    if (label !== null && labels[row] !== label) return 0;
    if (patterns.every((pattern) => pattern.test(texts[row]))) found[count++] = row;
    return patterns.length && texts[row].length >> 3;
  });
  return found.slice(0, count);
}

function searchSpans(search: string): (text: string) => Span[] {
  const patterns = patternsOf(search);
  if (patterns.length === 0) return () => [];
  const pattern = new RegExp(patterns.join("|"), "giu");
  return (text) => Array.from(text.matchAll(pattern), ({ 0: match, index }) => [index, index + match.length]);
}

function termSpans({ term, settings }: Term): (text: string) => Span[] {
  const tokenizer = createTokenizer(settings);
  const words = term.split(" ");
  return (text) =>
    tokenizer
      .tokens(text)
      .flatMap(({ start }, at, tokens): Span[] =>
        words.every((word, i) => tokens[at + i]?.text === word) ? [[start, tokens[at + words.length - 1].end]] : [],
      );
}

/** Moves a cut off the middle of a surrogate pair. */
function whole(text: string, cut: number): number {
  return (text.codePointAt(cut - 1) ?? 0) > 0xffff ? cut - 1 : cut;
}

/** The first `length` code units of a text, and an ellipsis if there are more. */
function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, whole(text, length))}…` : text;
}

/** The start of each text or, if its first match begins more than `room` characters in, the part around that. */
export function excerpts(
  { texts, labels }: Rows,
  rows: number[],
  mark: string | Term | ((text: string) => Span[]),
  room: number,
): RowExcerpt[] {
  const spansIn = typeof mark === "function" ? mark : typeof mark === "string" ? searchSpans(mark) : termSpans(mark);
  return rows.map((row) => {
    const text = texts[row];
    const spans = spansIn(text);
    const first = spans[0]?.[0] ?? 0;
    let from = first > room ? whole(text, first - Math.floor(room / 2)) : 0;
    if (from > 0) from += text.slice(from, first).indexOf(" ") + 1;
    const parts: string[] = [];
    let position = from;
    for (const [start, end] of spans) {
      if (start < position || start > from + EXCERPT) continue;
      parts.push(text.slice(position, start), text.slice(start, end));
      position = end;
    }
    parts.push(shorten(text.slice(position), Math.max(0, from + EXCERPT - position)));
    if (from > 0) parts[0] = `…${parts[0]}`;
    return { row, label: labels[row], parts };
  });
}
