import type { Dataset } from "../../data/dataset";
import { findDateOrder, parseLocalDate } from "../../data/dates";
import { countCells, isMissingLabel } from "../../data/labels";
import { isNumeric } from "../../data/profile";
import type { ColumnSummary } from "../../data/summary";
import { shorten } from "../../data/wording";
import { paced } from "../../text/paced";
import { APOSTROPHE, EMOJI, EMOTICON, HASHTAG, LINK } from "../../text/patterns";
import type { TestRows } from "./test-rows";

/** One way of dividing the test texts. */
export interface Facet extends Division {
  group: string;
  isColumn: boolean;
}

interface Division {
  names: string[];
  /** For each text, its place in `names`, or -1. */
  parts: Int8Array;
}

const LINKS = new RegExp(LINK, "gu");
const UNMARKED_NOT = "(?:ca|do|does|did|is|was|are|were|wo|would|could|should|has|have|ai)nt";
/** Links are taken out first, as their question marks and slashes are not the writer's. */
const TRAITS: Record<string, RegExp> = {
  Negation: new RegExp(
    String.raw`\b(?:no|not|never|none|nothing|nobody|neither|nor|cannot|without|${UNMARKED_NOT})\b|n${APOSTROPHE}t\b`,
    "i",
  ),
  "Contrast (but, however)": /\b(?:but|however|although|though|despite|whereas|except)\b/i,
  Question: /[?？¿؟]/,
  Exclamation: /[!！¡]/,
  "Emoji or emoticon": new RegExp(`(?![©®™])(?:${EMOJI}|${EMOTICON})`, "u"),
  "Words in capitals": /\p{Lu}{4}/u,
  Hashtag: new RegExp(HASHTAG, "u"),
};

const RANGES = 5;
/** A column of numbers with more values than this is cut into ranges. */
const MOST_SINGLE_NUMBERS = 12;
const MOST_VALUES = 100;
const MOST_PERIODS = 36;
/** The lengths of an ISO date's day, month and year. */
const PERIODS = [10, 7, 4];
const LONGEST_NAME = 60;
const BLANK = "(blank)";

export async function findFacets(
  { source }: Dataset,
  { texts, rows }: TestRows,
  breathe: () => Promise<void>,
): Promise<Facet[]> {
  const traits = Object.entries(TRAITS).map(([name, pattern]) => ({
    name,
    pattern,
    parts: new Int8Array(rows.length),
  }));
  await paced(texts.length, breathe, (place) => {
    const text = texts[place].replace(LINKS, " ");
    for (const { pattern, parts } of traits) parts[place] = pattern.test(text) ? 0 : -1;
    return text.length;
  });
  const lengths = inRanges(
    texts.map((text) => text.length),
    (place) => texts[place].length.toLocaleString("en"),
  );
  const facets: Facet[] = [
    ...traits.map(({ name, parts }) => ({ group: "Kind of text", isColumn: false, names: [name], parts })),
    { ...lengths, group: "Length", isColumn: false, names: lengths.names.map((name) => `${name} characters`) },
  ];
  if (!source) return facets;
  for (const column of source.otherColumns.filter(({ kind }) => kind !== "empty")) {
    const cellOf = source.column(column.name);
    const cells = Array.from(rows, (row) => cellOf(row).trim());
    facets.push({ group: column.name, isColumn: true, ...divideColumn(column, cells) });
    await breathe();
  }
  return facets;
}

function divideColumn({ kind }: ColumnSummary, cells: string[]): Division {
  const periods = kind === "date" ? periodsOf(cells) : null;
  if (periods) return byValue(periods, true);
  const values = [...new Set(cells)].filter((cell) => !isMissingLabel(cell.toLowerCase()));
  const numbers = values.filter(isNumeric);
  if (numbers.length === 0 || numbers.length < 0.8 * values.length) return byValue(cells, false);
  if (numbers.length <= MOST_SINGLE_NUMBERS) return byValue(cells, true);
  const hasDecimalComma = numbers.some((cell) => /,(?!\d{3}(?!\d))/.test(cell));
  const read = (cell: string): number =>
    Number(
      (hasDecimalComma ? cell.replaceAll(".", "").replace(",", ".") : cell)
        .replace("\u2212", "-")
        .replace(/[,$€£%]/g, ""),
    );
  return inRanges(
    cells.map((cell) => (isNumeric(cell) ? read(cell) : Number.NaN)),
    (place) => cells[place],
  );
}

/** Each cell's day, or its month or year where the days are too many. Null if day and month cannot be told apart. */
function periodsOf(cells: string[]): string[] | null {
  const order = findDateOrder(cells);
  if (order === "ambiguous") return null;
  const dates = cells.map((cell) => new Date(parseLocalDate(cell, order)).toJSON() ?? "");
  const cut = (length: number): string[] => dates.map((date) => date.slice(0, length));
  return cut(PERIODS.find((length) => new Set(cut(length)).size <= MOST_PERIODS) ?? Math.min(...PERIODS));
}

const collator = new Intl.Collator("en", { numeric: true });

/** The commonest values, in any letter case, and then one part for all others. */
function byValue(cells: string[], inOrder: boolean): Division {
  const values = new Map<string, { name: string; rows: number }>();
  for (const [cell, rows] of [...countCells(cells)].sort((a, b) => b[1] - a[1])) {
    const value = values.get(cell.toLowerCase()) ?? { name: shorten(cell, LONGEST_NAME) || BLANK, rows: 0 };
    value.rows += rows;
    values.set(cell.toLowerCase(), value);
  }
  const kept = [...values].sort((a, b) => b[1].rows - a[1].rows).slice(0, MOST_VALUES);
  if (inOrder) kept.sort((a, b) => collator.compare(a[0], b[0]));
  const places = new Map(kept.map(([key], part) => [key, part]));
  return {
    names: [...kept.map(([, { name }]) => name), "(all other values)"],
    parts: Int8Array.from(cells, (cell) => places.get(cell.toLowerCase()) ?? kept.length),
  };
}

/** Ranges of about equally many texts, named by their ends as `show` writes them, and one part for no number. */
function inRanges(numbers: number[], show: (place: number) => string): Division {
  const sorted = Float64Array.from(numbers.filter((number) => !Number.isNaN(number))).sort();
  const tops = [
    ...new Set(Array.from({ length: RANGES }, (_, i) => sorted[Math.ceil(((i + 1) * sorted.length) / RANGES) - 1])),
  ];
  const names = tops.map((top, part) => {
    const bottom = part === 0 ? sorted[0] : sorted[sorted.lastIndexOf(tops[part - 1]) + 1];
    return [...new Set([bottom, top])].map((end) => show(numbers.indexOf(end))).join(" to ");
  });
  return {
    names: [...names, "(no number)"],
    parts: Int8Array.from(numbers, (number) =>
      Number.isNaN(number) ? tops.length : tops.findIndex((top) => number <= top),
    ),
  };
}
