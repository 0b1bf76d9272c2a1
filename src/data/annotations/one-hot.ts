import { labelNameScore } from "../column-names";
import { areLabelWords, formatLabels } from "../labels";
import { MAX_CLASSES } from "../limits";
import { isBlank, SAMPLE_ROWS } from "../rows";
import { sampleRows, type Table } from "../table";

/** Columns that each say whether a row is in one class. */
export interface OneHotColumns {
  columns: number[];
  classNames: string[];
}

const SPACY_CATEGORY = /^(?:.*\.)?cats\.(.+)$/;
const INDICATOR = /^([01]([.,]0+)?|true|false|)$/i;
/** The fraction of rows that must have exactly one class, overall and within each class. */
const MIN_EXCLUSIVE_FRACTION = 0.8;

function isHot(cell: string): boolean {
  return /^true$/i.test(cell.trim()) || Number(cell.replace(",", ".")) > 0.5;
}

export function getOneHotLabel(table: Table, row: number, { columns, classNames }: OneHotColumns): string {
  return formatLabels(classNames.filter((_, i) => isHot(table.cell(row, columns[i]))));
}

/** Finds spaCy's `cats`, or adjacent 0/1 columns of which a row has one set. */
export function findOneHotColumns(table: Table): OneHotColumns | undefined {
  const names = table.columns;
  const categories = [...names.keys()].filter((column) => SPACY_CATEGORY.test(names[column]));
  if (categories.length > 1)
    return { columns: categories, classNames: categories.map((column) => names[column].replace(SPACY_CATEGORY, "$1")) };

  const rows = sampleRows(table, SAMPLE_ROWS).filter((cells) => !cells.every(isBlank));
  const isIndicator = names.map(
    (name, column) =>
      !isBlank(table.header[column]) &&
      labelNameScore(name) !== null &&
      rows.some((cells) => isHot(cells[column])) &&
      rows.filter((cells) => INDICATOR.test(cells[column].trim())).length >= 0.9 * rows.length,
  );
  const candidates: OneHotColumns[] = [];
  for (let start = 0; start < names.length; start++) {
    const columns = findExclusiveRun(rows, isIndicator, start);
    if (columns.length < 2) continue;
    candidates.push({ columns, classNames: removeCommonPrefix(columns.map((column) => names[column])) });
    start += columns.length - 1;
  }
  const best = candidates.find(({ classNames }) => areLabelWords(classNames)) ?? candidates.at(-1);
  if (!best) return undefined;
  // Dummy variables, such as gender_m and gender_f, must not displace a column that is named as a label.
  const maxOtherScore = areLabelWords(best.classNames) ? 4 : 2;
  const isDisplacing = names.some(
    (name, column) => !best.columns.includes(column) && (labelNameScore(name) ?? 0) >= maxOtherScore,
  );
  return isDisplacing ? undefined : best;
}

/** The mutually exclusive indicator columns from `start` on, or none if they leave many rows without a class. */
function findExclusiveRun(rows: string[][], isIndicator: boolean[], start: number): number[] {
  const columns: number[] = [];
  const coveredRows = new Set<string[]>();
  for (let column = start; isIndicator[column] && columns.length < MAX_CLASSES; column++) {
    const hotRows = rows.filter((cells) => isHot(cells[column]));
    const newRows = hotRows.filter((cells) => !coveredRows.has(cells));
    const maxOverlap = (1 - MIN_EXCLUSIVE_FRACTION) * Math.min(hotRows.length, coveredRows.size);
    if (hotRows.length - newRows.length > maxOverlap) break;
    columns.push(column);
    for (const cells of newRows) coveredRows.add(cells);
  }
  return coveredRows.size >= MIN_EXCLUSIVE_FRACTION * rows.length ? columns : [];
}

/** "label_positive" and "label_negative" become "positive" and "negative". */
function removeCommonPrefix(names: string[]): string[] {
  const prefixes = [...names[0].matchAll(/[_.:= ]/g)].map(({ index }) => names[0].slice(0, index + 1));
  const prefix = prefixes.findLast((each) => names.every((name) => name.startsWith(each) && name !== each)) ?? "";
  return names.map((name) => name.slice(prefix.length));
}
