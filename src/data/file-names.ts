/** What the names of several files say about them. */

import { labelNameScore } from "./column-names";
import type { Role } from "./dataset";
import { areLabelWords, isLabelWord } from "./labels";
import { profileColumn, profileColumns } from "./profile";
import { cellsOf, sampleRows, type Table, withLabels } from "./table";
import { quote } from "./wording";

const EXTENSION = /\.(csv|tsv|txt|jsonl?|ndjson|parquet|xlsx)(\.gz)?$/i;

function roleOfWord(word: string): Role | undefined {
  if (/^train(ing)?(set|data)?$/.test(word)) return "train";
  if (/^(val|valid|validation|dev)(set|data)?$/.test(word)) return "validation";
  return /^test(ing)?(set|data)?$/.test(word) ? "test" : undefined;
}

function wordsInName(name: string): string[] {
  const base = name.split(/[/\\]/).at(-1) ?? "";
  return (
    base
      .replace(EXTENSION, "")
      .toLowerCase()
      .match(/\p{L}+/gu) ?? []
  );
}

export function roleInName(name: string): Role | undefined {
  const roles = wordsInName(name).map(roleOfWord);
  return (["train", "validation", "test"] as const).find((role) => roles.includes(role));
}

export function namesAClass(name: string): boolean {
  return wordsInName(name).some(isLabelWord);
}

/** A download often holds a table twice: in two formats, or whole beside its train and test parts. */
export function dropCopies(tables: Table[]): Table[] {
  const stem = ({ name }: Table): string => name.replace(EXTENSION, "");
  const parts = tables.filter(({ name }) => roleInName(name));
  const firstOfStem = new Map(tables.toReversed().map((table) => [stem(table), table]));
  const notes: string[] = [];
  const [first, ...rest] = tables.filter((table) => {
    const twin = firstOfStem.get(stem(table)) as Table;
    const originals = twin !== table ? [twin] : parts.length > 1 && !parts.includes(table) ? parts : [];
    if (originals.length === 0 || !repeats(table, originals)) return true;
    notes.push(`${table.name} was left out, as it repeats ${originals.map(({ name }) => name).join(" and ")}.`);
    return false;
  });
  return [{ ...first, notes: [...first.notes, ...notes] }, ...rest];
}

/** True if the originals together have the same rows, in any order. */
function repeats(copy: Table, originals: Table[]): boolean {
  if (copy.length !== originals.reduce((sum, { length }) => sum + length, 0)) return false;
  const rowsOf = (table: Table): string[] =>
    Array.from({ length: table.length }, (_, row) => cellsOf(table, row).join("\t"));
  const rows = originals.flatMap(rowsOf).sort();
  return rowsOf(copy)
    .sort()
    .every((row, i) => row === rows[i]);
}

/** Files of texts alone, such as pos.txt and neg.txt, take the words that tell their names apart as their labels. */
export function labelByFileName(tables: Table[]): Table[] {
  const words = tables.map(({ name }) => wordsInName(name).filter((word) => !roleOfWord(word)));
  const shared = words[0].filter((word) => words.every((others) => others.includes(word)));
  const labels = words.map((own) => own.filter((word) => !shared.includes(word)).join(" "));
  if (labels.includes("")) return tables;
  // Unless the names are plainly labels, the files must plainly have none.
  const isPlausible = areLabelWords([...new Set(labels)]) || tables.every(isListOfSentences);
  if (!isPlausible || !tables.every(holdsOnlyTexts)) return tables;
  return tables.map((table, i) =>
    withLabels(table, "label", () => labels[i], `${table.name} takes its label, ${quote(labels[i])}, from its name.`),
  );
}

function isListOfSentences(table: Table): boolean {
  return table.columns.length === 1 && profileColumn(sampleRows(table, 200), 0).meanWords > 3;
}

function holdsOnlyTexts(table: Table): boolean {
  const profiles = profileColumns(sampleRows(table, 200), table.columns.length);
  const isLabel = profiles.some(
    ({ kind, labels }, i) =>
      (labelNameScore(table.columns[i]) ?? 0) >= 4 ||
      areLabelWords(labels) ||
      (kind === "category" && !table.header[i]),
  );
  return table.length > 1 && !isLabel && profiles.some(({ kind }) => kind === "text");
}
