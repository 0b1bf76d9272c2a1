import { getReplyKind, isDateName, labelNameScore, textNameScore } from "./column-names";
import { parseDate } from "./dates";
import { InputError } from "./input-error";
import { areLabelWords } from "./labels";
import { type Profile, profileColumns } from "./profile";
import { quote, quoteList } from "./wording";

/** Columns are judged by their names and by how their cells look, never by how well a model would score. */
export interface Evidence {
  columns: string[];
  rows: string[][];
  profiles: Profile[];
}

/** The best column first, then those that are about as plausible. */
export type Ranking = number[];

const MOST_ALTERNATIVES = 3;

export function gatherEvidence(columns: string[], rows: string[][]): Evidence {
  return { columns, rows, profiles: profileColumns(rows, columns.length) };
}

/** A name, in any case, or a position from 1. -1 if there is no such column. */
export function findColumn(columns: string[], wanted: string): number {
  const named = findColumnByName(columns, wanted);
  return named < 0 && /^\d+$/.test(wanted) && Number(wanted) <= columns.length ? Number(wanted) - 1 : named;
}

export function findColumnByName(columns: string[], name: string): number {
  if (columns.includes(name)) return columns.indexOf(name);
  return columns.findIndex((column) => column.toLowerCase() === name.trim().toLowerCase());
}

export function requireColumn(file: string, columns: string[], wanted: string): number {
  const column = findColumn(columns, wanted);
  if (column < 0)
    throw new InputError(`${file} has no column ${quote(wanted)}; choose from ${quoteList(columns, 50)}.`);
  return column;
}

function rank(scores: (number | null)[], margin: number): Ranking {
  const ranked = scores
    .flatMap((score, column) => (score === null ? [] : [{ score, column }]))
    .sort((a, b) => b.score - a.score);
  return ranked
    .filter(({ score }) => score >= ranked[0].score - margin)
    .slice(0, 1 + MOST_ALTERNATIVES)
    .map(({ column }) => column);
}

export function rankTextColumns(evidence: Evidence, taken: number[]): Ranking {
  const secondary = findSecondaryTexts(evidence, taken);
  const scores = evidence.profiles.map(({ kind, numeric, meanWords, variety, filled }, column) => {
    const named = textNameScore(evidence.columns[column]);
    if (taken.includes(column) || secondary[column] || kind === "empty" || kind === "date") return null;
    if (numeric && evidence.columns[column].toLowerCase() !== "text") return null;
    if (kind === "id" && named <= 0 && evidence.columns.length > 2) return null;
    // Most people leave a survey's comment empty, and it is still the text.
    const gaps = Math.max(3 * Math.log2(filled), named > 1 ? -5 : Number.NEGATIVE_INFINITY);
    // Beyond a sentence or two, more words are no more evidence.
    return Math.log2(Math.min(meanWords, 40)) + 3 * variety + named + gaps;
  });
  const contenders = rank(scores, Number.POSITIVE_INFINITY);
  const isExcerpt = (column: number): boolean =>
    contenders.includes(column) && contenders.some((whole) => isExcerptOf(evidence, column, whole));
  return rank(
    scores.map((score, column) => (isExcerpt(column) ? null : score)),
    1.5,
  );
}

/** Marks the columns that accompany the text, however long and full they are: replies to it, and nested fields. */
function findSecondaryTexts({ columns, profiles }: Evidence, taken: number[]): boolean[] {
  const candidates = columns.filter((name, column) => {
    const { kind, meanWords } = profiles[column];
    const isProse = kind === "text" ? meanWords >= 2 || textNameScore(name) > 1 : kind === "category" && meanWords >= 3;
    return isProse && !taken.includes(column) && !getReplyKind(name);
  });
  const plainlyNamed = candidates.filter((name) => textNameScore(name) > 1);
  const getDepth = (name: string): number => name.match(/\w\.\w/g)?.length ?? 0;
  const filled = plainlyNamed.filter((name) => {
    const profile = profiles[columns.indexOf(name)];
    return profile.filled > 0.5 && profile.meanWords >= 3;
  });
  const minDepth = Math.min(...filled.map(getDepth));
  return columns.map((name) => {
    const replyKind = getReplyKind(name);
    if (replyKind) return (replyKind === "company" ? candidates : plainlyNamed).length > 0;
    return getDepth(name) > minDepth;
  });
}

function isExcerptOf({ rows, profiles }: Evidence, part: number, whole: number): boolean {
  if (profiles[whole].meanWords <= profiles[part].meanWords) return false;
  const parts = rows.map((row) => (row[part] ?? "").replace(/^(\.\.\.|…)|(\.\.\.|…)$/g, "").trim());
  const inside = parts.filter((cell, i) => cell && rows[i][whole]?.includes(cell)).length;
  return inside >= 0.8 * parts.filter(Boolean).length;
}

export function rankLabelColumns({ columns, profiles }: Evidence, taken: number[]): Ranking {
  const isOnlyChoice = columns.length - taken.length === 1;
  const scores = profiles.map(({ kind, labels, filled, numeric }, column) => {
    if (taken.includes(column)) return null;
    const named = labelNameScore(columns[column]);
    // A scored file has this program's own verdict beside its prediction.
    if (named === null || (columns[column] === "verdict" && columns.includes("predicted_label"))) return null;
    if (isOnlyChoice) return 0;
    const hasLabelWords = areLabelWords(labels);
    if (kind === "date" || kind === "empty") return null;
    // A partly filled label column is a last resort, and is named when the choice is a column that nothing recommends.
    if (filled < 0.5) return named >= 4 ? -1 : null;
    // A column named as the label stays the choice when it is unusable: the user is told, not given "country" instead.
    if (kind !== "category" && !hasLabelWords) return named >= 4 ? 1 : null;
    if (labels.length < 2) return named >= 4 || hasLabelWords ? 1 : null;
    const isMeasure = numeric && labels.some((label) => /[.,]/.test(label));
    return (
      named + 2 * Number(hasLabelWords) - 2 * Number(isMeasure) - Math.log2(labels.length) / 5 + 2 * Math.log2(filled)
    );
  });
  return rank(scores, 2);
}

/** Bare numbers are taken for Excel serials or epoch times only under a name that says so. */
export function guessDateColumn({ columns, rows, profiles }: Evidence): number | undefined {
  const scores = profiles.map(({ kind, numeric, filled }, column) => {
    const named = isDateName(columns[column]);
    const dated = (): number => rows.filter((row) => !Number.isNaN(parseDate(row[column] ?? "", null))).length;
    const isDate = kind === "date" || (numeric && named && dated() > rows.length / 2);
    return isDate ? filled + Number(named) : null;
  });
  return rank(scores, 0)[0];
}
