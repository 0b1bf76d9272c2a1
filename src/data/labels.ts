const MISSING = /^(|na|n\/a|#n\/a|<na>|null|nan|\\n|\[\]|#(value|ref|div\/0|num|null)!|#name\?)$/;
const NUMBER = /^[+-]?\d+([.,]\d+)?$/;

/** Words whose order is not alphabetical, from low to high. */
const POLARITIES = [
  [
    ...["extremely negative", "very negative", "strongly negative", "negative", "bad", "somewhat negative"],
    ...["mixed", "neutral", "somewhat positive", "good", "positive", "strongly positive"],
    ...["very positive", "extremely positive"],
  ],
  ["negativ", "neutral", "positiv"],
  ["négatif", "negatif", "neutre", "netral", "positif"],
  ["negativo", "neutro", "neutral", "positivo"],
  ["差评", "负面", "消极", "中评", "中性", "积极", "正面", "好评"],
];
const SCALES = [
  ...POLARITIES,
  ["very low", "low", "medium", "high", "very high"],
  ["very dissatisfied", "dissatisfied", "neutral", "satisfied", "very satisfied"],
  ["strongly disagree", "disagree", "neutral", "agree", "strongly agree"],
  ["terrible", "poor", "fair", "average", "good", "very good", "great", "excellent"],
];

const OTHER_LABEL_WORDS = ["anger", "fear", "joy", "sadness", "surprise", "love", "spam", "ham", "toxic", "offensive"];
const LABEL_WORDS = new Set([...POLARITIES.flat(), ...OTHER_LABEL_WORDS]);

const SHORT_FORMS = new Map([
  ["neg", "negative"],
  ["neu", "neutral"],
  ["pos", "positive"],
]);
/** In CSV, Label Studio writes `{"choices": ["a", "b"]}` or `[{"rating": 4}]`. */
const LABEL_STUDIO_VALUE = /^\[?\{ ?"(?:choices|rating)": ?([^{}]+?) ?\}\]?$/;
const STARS_IN_WORDS = /^(\d+(?:[.,]\d+)?)(?: out of \d+)?[ _-]?(?:stars?|sterne?|étoiles?|estrellas?)$/;
const STARS_DRAWN = /^(?:[★⭐]\ufe0f? ?)+[☆ ]*$/;

/** True for a value that is typical of a label column. */
export function isLabelWord(cell: string): boolean {
  return LABEL_WORDS.has(labelKey(cell));
}

/** True for a column's values if most of them are typical of a label column. */
export function areLabelWords(values: string[]): boolean {
  return values.filter(isLabelWord).length > values.length / 2;
}

function tidy(cell: string): string {
  const text = cell
    .normalize("NFKC")
    .replace(/[\0\u200b\u200e\u200f\ufeff]/g, "")
    .trim()
    // Excel pads a comma-separated file with these when it saves it with semicolons.
    .replace(/(?<=[\p{L}\d]);+$/u, "")
    .replace(/\s+/g, " ")
    .replace(/^\u2212/, "-");
  // A list of one, as data frames write it: [3] or ['joy'].
  const item = text
    .replace(LABEL_STUDIO_VALUE, "$1")
    .replace(/^\[\s*([^,]+?)\s*\]$/, "$1")
    .replace(/^(["'])([^"']+)\1$/, "$2");
  if (/^[+-]?\d\.\d+e[+-]\d\d?$/i.test(item)) return String(Number(item));
  if (!NUMBER.test(item)) return item;
  return item
    .replace(/^\+/, "")
    .replace(/[.,]0+$|(\.\d*[1-9])0+$/, "$1")
    .replace(/^-0$/, "0");
}

/** What two spellings of one label share. */
export function labelKey(cell: string): string {
  const key = tidy(cell)
    .toLowerCase()
    .replace(/(?<=\p{L})\.$/u, "")
    .replace(/(?<=\p{L})[_-](?=\p{L})/gu, " ");
  if (STARS_DRAWN.test(key)) return String(key.replace(/[^★⭐]/g, "").length);
  const stars = STARS_IN_WORDS.exec(key);
  return stars ? tidy(stars[1]) : (SHORT_FORMS.get(key) ?? key);
}

export function isMissingLabel(key: string): boolean {
  return MISSING.test(key);
}

export const NO_LABEL = -1;
export const SEVERAL_LABELS = -2;

export interface LabelValues {
  /** In natural order, each in its commonest spelling. */
  values: string[];
  rows: number[];
  /** From a cell to its place in `values`, or to `NO_LABEL` or `SEVERAL_LABELS`. */
  codes: Map<string, number>;
}

/** Takes each distinct cell of a column with the number of rows that hold it. */
export function readLabelValues(cellCounts: Map<string, number>): LabelValues {
  const cellsByKey = new Map<string, string[]>();
  for (const cell of cellCounts.keys()) {
    const key = labelKey(cell);
    if (!cellsByKey.has(key)) cellsByKey.set(key, []);
    cellsByKey.get(key)?.push(cell);
  }
  const codes = new Map<string, number>();
  const cellsByValue = new Map<string, string[]>();
  // With a decimal comma, half stars look like lists.
  const mayHoldLists = [...cellsByKey.keys()].some((key) => /[,;|#]/.test(key) && !/^\d,5$/.test(key));
  for (const [key, cells] of cellsByKey) {
    const isMissing = isMissingLabel(key) || (/^[-–—]+$/.test(key) && !cellsByKey.has("+"));
    if (isMissing || (mayHoldLists && holdsSeveral(key, cellsByKey))) {
      for (const cell of cells) codes.set(cell, isMissing ? NO_LABEL : SEVERAL_LABELS);
    } else cellsByValue.set(usualSpelling(cells, cellCounts), cells);
  }
  const values = naturalOrder([...cellsByValue.keys()]);
  const rows = values.map((value, code) => {
    const cells = cellsByValue.get(value) ?? [];
    for (const cell of cells) codes.set(cell, code);
    return cells.reduce((sum, cell) => sum + (cellCounts.get(cell) ?? 0), 0);
  });
  return { values, rows, codes };
}

/** "3,17" and "joy; love" are lists; "Yes, definitely" is not, as its parts are no labels by themselves. */
function holdsSeveral(key: string, keys: Map<string, unknown>): boolean {
  const parts = key.split(/[,;|#]/).map((part) => part.replace(/^[\s["']+|[\s\]"']+$/g, ""));
  if (parts.length < 2) return false;
  if (key.startsWith("[")) return true;
  const areNumbers = parts.every((part) => /^\d+$/.test(part));
  return areNumbers ? parts.some((part) => keys.has(part)) : parts.every((part) => keys.has(labelKey(part)));
}

function usualSpelling(cells: string[], cellCounts: Map<string, number>): string {
  const counts = new Map<string, number>();
  for (const cell of cells) counts.set(tidy(cell), (counts.get(tidy(cell)) ?? 0) + (cellCounts.get(cell) ?? 0));
  // A tie goes to lower case, so that the order of the rows does not decide.
  return [...counts].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? 1 : -1))[0][0];
}

/** Sorts numbers by value and the words of a known scale from low to high; null if they are neither. */
export function scaleOrder(names: string[]): string[] | null {
  const byRank = (rank: (key: string) => number): string[] =>
    names
      .map((name) => ({ name, place: rank(labelKey(name)) }))
      .sort((a, b) => a.place - b.place)
      .map(({ name }) => name);
  if (names.every((name) => NUMBER.test(labelKey(name)))) return byRank((key) => Number(key.replace(",", ".")));
  const scale = SCALES.find((words) => names.every((name) => words.includes(labelKey(name))));
  return scale ? byRank((key) => scale.indexOf(key)) : null;
}

const collator = new Intl.Collator("en", { numeric: true });

function naturalOrder(names: string[]): string[] {
  return scaleOrder(names) ?? names.toSorted(collator.compare);
}

/** A label cell: empty, one label, or a list that is read as several labels. */
export function formatLabels(labels: string[]): string {
  return labels.length > 1 ? JSON.stringify(labels) : (labels[0] ?? "");
}

export function countCells(cells: Iterable<string>): Map<string, number> {
  const counts = new Map<string, number>();
  for (const cell of cells) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  return counts;
}
