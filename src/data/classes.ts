import { ROLES } from "./dataset";
import { labelKey, NO_LABEL, readLabelValues, SEVERAL_LABELS, scaleOrder } from "./labels";
import { type Ledger, labelCellOf } from "./ledger";
import type { ReadOptions } from "./read-options";
import type { ClassSummary, LabelSummary } from "./summary";

/** One row each to train, validate and test on. */
const MIN_CLASS_ROWS = 3;
/** A column with more distinct cells than this is not looked into further. */
const MOST_LABEL_CELLS = 20_000;

export interface NamedLabels {
  labels: LabelSummary[];
  names: string[];
  /** For each entry of the ledger, its place in `names`. */
  codes: Int32Array;
}

/** Reads the label cells, applies the user's mapping and skips the rows left without a label. Null for endless values. */
export function nameLabels(ledger: Ledger, mapping: ReadOptions["labels"] = {}): NamedLabels | null {
  const cellCounts = new Map<string, number>();
  ledger.forEachInUse((_, source, row) => {
    if (cellCounts.size > MOST_LABEL_CELLS) return;
    const cell = labelCellOf(source, row);
    cellCounts.set(cell, (cellCounts.get(cell) ?? 0) + 1);
  });
  if (cellCounts.size > MOST_LABEL_CELLS) return null;

  const { values, rows, codes: valueCodes } = readLabelValues(cellCounts);
  const targets = new Map(Object.entries(mapping).map(([value, target]) => [labelKey(value), target]));
  const spellings = new Map<string, string>();
  const labels = values.map((value, i) => {
    const target = targets.get(labelKey(value));
    if (target === null) return { value, rows: rows[i], className: null };
    const name = target?.trim() || value;
    if (!spellings.has(labelKey(name))) spellings.set(labelKey(name), name);
    return { value, rows: rows[i], className: spellings.get(labelKey(name)) ?? name };
  });
  const names = scaleOrder([...spellings.values()]) ?? [...spellings.values()];
  const places = new Map(names.map((name, i) => [name, i]));

  const codes = new Int32Array(ledger.length);
  ledger.forEachInUse((entry, source, row) => {
    const code = valueCodes.get(labelCellOf(source, row)) ?? NO_LABEL;
    const name = labels[code]?.className;
    if (code < 0) ledger.skip(entry, code === SEVERAL_LABELS ? "several labels" : "no label");
    else if (name === null) ledger.skip(entry, "label dropped");
    else codes[entry] = places.get(name) ?? 0;
  });
  return { labels, names, codes };
}

export interface SettledClasses {
  classes: ClassSummary[];
  small: string[];
  /** From a place in `names` to a place in `classes`. */
  places: number[];
}

/** Sets aside the classes that have too few training rows. Test rows always stay: leaving them out would flatter a score. */
export function settleClasses(ledger: Ledger, { names, codes }: NamedLabels, minRows = MIN_CLASS_ROWS): SettledClasses {
  const [train, test] = [ROLES.indexOf("train"), ROLES.indexOf("test")];
  const trainRows = new Int32Array(names.length);
  ledger.forEachInUse((entry) => {
    if (ledger.roles[entry] === train) trainRows[codes[entry]]++;
  });
  const isLearnt = (code: number): boolean => trainRows[code] >= Math.max(1, minRows);
  const rows = new Int32Array(names.length);
  const small = new Set<number>();
  ledger.forEachInUse((entry) => {
    const code = codes[entry];
    if (isLearnt(code) || ledger.roles[entry] === test) rows[code]++;
    else {
      small.add(code);
      ledger.skip(entry, "class too small");
    }
  });
  const present = [...names.keys()].filter((code) => rows[code] > 0);
  const order = [...present.filter(isLearnt), ...present.filter((code) => !isLearnt(code))];
  const places: number[] = [];
  order.forEach((code, place) => {
    places[code] = place;
  });
  return {
    classes: order.map((code) => ({ name: names[code], rows: rows[code], unseen: !isLearnt(code) })),
    small: names.filter((_, code) => small.has(code)),
    places,
  };
}
