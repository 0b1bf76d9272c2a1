import { labelNameScore } from "../../data/column-names";
import { type Evidence, gatherEvidence, guessDateColumn } from "../../data/guess-columns";
import { areLabelWords, isMissingLabel, labelKey, NO_LABEL } from "../../data/labels";
import { isNumeric } from "../../data/profile";
import type { DateOrder, ReadOptions } from "../../data/read-options";
import type { Batch } from "./batch";
import type { MarkedEvent, Unit } from "./types";

/** What the user can change about a report without scoring again. */
export interface ReportChoices {
  labelColumn: string | null;
  /** How labels were renamed or dropped for training. */
  labels: ReadOptions["labels"];
  dateColumn: string | null;
  /** Null to tell from the dates, and the unit from their span. */
  dateOrder: DateOrder | null;
  unit: Unit | null;
  groupColumn: string | null;
  /** Separated by commas. */
  keywords: string;
  watched: string;
  events: MarkedEvent[];
}

const GROUP_NAMES = [
  /^(brand|airline|company|competitor|marke|marque|marca)s?[ _-]?(name|id)?$/i,
  /^((utm[ _]?)?campaign|kampagne|campagne|campaña)[ _-]?(name|id)?$/i,
  /^(product|app|store|shop|hotel|restaurant|candidate|entity|query|channel|platform|source)[ _-]?(name)?$/i,
];
const MOST_UNNAMED_GROUPS = 30;
/** As a score for a name: the column that the model learnt from outranks any other that fits. */
const OWN_COLUMN = 1e6;

/** The most alarming first. */
const UNWELCOME = [
  /^(negativ[eoa]?|n[ée]gatif|bad|负面|差评|消极|سلبي)$/,
  /negativ|dissatisf|unhappy|complain|detractor|terrible|poor|disagree|not recommended/,
  /^(?!non|not|no )(.* )?(toxic|hate|offensive|abus|racis|spam|ang(er|ry))/,
  /^(sad|disgust|fear)/,
];

/** The columns that this lab adds to a scored file are never true labels. */
export function mayHoldLabels(column: string): boolean {
  return !/^(predicted_label|probability_.*|verdict)( \(\d+\))?$/.test(column);
}

/** Gives a cell's class, `NO_LABEL`, or the number of classes for a label that the model does not know. */
export function labelReader(classes: string[], renamed: ReadOptions["labels"] = {}): (cell: string) => number {
  const places = new Map(classes.map((name, c) => [labelKey(name), c]));
  const targets = new Map(Object.entries(renamed).map(([value, target]) => [labelKey(value), target]));
  return (cell) => {
    const key = labelKey(cell);
    if (isMissingLabel(key) || (/^[-–—?]+$/.test(key) && !places.has(key))) return NO_LABEL;
    const target = targets.get(key);
    return target === null ? classes.length : (places.get(target ? labelKey(target) : key) ?? classes.length);
  };
}

export function droppedLabels(renamed: ReadOptions["labels"] = {}): (cell: string) => boolean {
  const dropped = new Set(Object.keys(renamed).flatMap((value) => (renamed[value] === null ? [labelKey(value)] : [])));
  return (cell) => dropped.size > 0 && dropped.has(labelKey(cell));
}

/** A column is taken for true labels only if it holds the model's classes: 0 and 1 must also be named as labels. */
function guessLabels(
  { columns, rows }: Evidence,
  { classes, options }: Batch,
  renamed: ReportChoices["labels"],
): string | null {
  const read = labelReader(classes, renamed);
  const isDropped = droppedLabels(renamed);
  const candidates = columns.flatMap((name, column) => {
    const named =
      name.toLowerCase() === (options.labelColumn ?? options.trainedWith?.labelColumn)?.toLowerCase()
        ? OWN_COLUMN
        : labelNameScore(name);
    if (named === null || !mayHoldLabels(name)) return [];
    const filled = rows
      .map((cells) => cells[column] ?? "")
      .filter((cell) => read(cell) !== NO_LABEL && !isDropped(cell));
    const matching = filled.filter((cell) => read(cell) < classes.length);
    if (filled.length === 0) return named >= 4 ? [{ name, rank: 0 }] : [];
    const isNumbered = matching.every(isNumeric);
    const fits = matching.length >= (isNumbered && named < 4 ? 0.95 : 0.5) * filled.length;
    const isNamed = named > 0 || !isNumbered || /^column \d+$/.test(name);
    return fits && isNamed ? [{ name, rank: matching.length * (10 + named) }] : [];
  });
  return candidates.sort((a, b) => b.rank - a.rank)[0]?.name ?? null;
}

function guessGroups({ columns, profiles }: Evidence, taken: (string | null)[]): string | null {
  const free = columns
    .map((name, column) => ({ name, ...profiles[column] }))
    .filter(({ name, labels, variety }) => !taken.includes(name) && labels.length > 1 && variety <= 0.67);
  const named = GROUP_NAMES.flatMap((pattern) => free.filter(({ name }) => pattern.test(name)));
  // A column with gaps, such as the reason for a complaint, tends to give the label away.
  const unnamed = free.filter(
    ({ name, kind, filled, numeric, labels }) =>
      kind === "category" &&
      filled >= 0.95 &&
      !numeric &&
      labels.length <= MOST_UNNAMED_GROUPS &&
      !areLabelWords(labels) &&
      mayHoldLabels(name) &&
      labelNameScore(name) === 0,
  );
  return [...named, ...unnamed][0]?.name ?? null;
}

/** The class that means trouble: by its name, else the lowest rating, else the rarest. */
export function guessWatched(classes: string[], support: number[]): string {
  for (const pattern of UNWELCOME) {
    const found = classes.find((name) => pattern.test(labelKey(name)));
    if (found) return found;
  }
  const rarest = Math.min(...support);
  // Whether 1 is good or bad depends on the data, but what is flagged is nearly always the exception.
  const isFlag = classes.length === 2 && rarest < 0.4 * (support[0] + support[1]);
  return classes[classes.every(isNumeric) && !isFlag ? 0 : support.indexOf(rarest)];
}

export function guessChoices(batch: Batch, labels: ReportChoices["labels"]): ReportChoices {
  const { table, sample, classes, report } = batch;
  const evidence = gatherEvidence(table.columns, sample);
  const labelColumn = guessLabels(evidence, batch, labels);
  const dateColumn = table.columns[guessDateColumn(evidence) ?? -1] ?? null;
  const support = classes.map((_, c) => report.evaluation.perClass[c]?.support ?? 0);
  return {
    labelColumn,
    labels,
    dateColumn,
    dateOrder: null,
    unit: null,
    groupColumn: guessGroups(evidence, [...table.textColumns, labelColumn, dateColumn]),
    keywords: "",
    watched: guessWatched(classes, support),
    events: [],
  };
}
