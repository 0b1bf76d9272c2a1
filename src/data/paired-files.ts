import { isUsualName } from "./column-names";
import { InputError } from "./input-error";
import { labelKey } from "./labels";
import { MAX_CLASSES } from "./limits";
import { isNumeric, profileColumn } from "./profile";
import { isBlank } from "./rows";
import { columnOf, sampleRows, type Table, withLabels } from "./table";
import { countOf } from "./wording";

/**
 * Joins each file of labels to its file of texts, line by line, with the names from a file of label names if there
 * is one. Other tables pass through. `readAsLines` reads a file again with no separator and no quoting.
 */
export async function pairTables(tables: Table[], readAsLines: (table: Table) => Promise<Table>): Promise<Table[]> {
  const namesTable = tables.find(isNameList);
  const labelLists = tables.filter((table) => table !== namesTable && isLabelList(table));
  const others = tables.filter((table) => table !== namesTable && !labelLists.includes(table));
  if (labelLists.length === 0 || others.length === 0) return tables;

  const names = namesTable ? readNames(namesTable) : new Map<string, string>();
  const partners = new Map<Table, Table>();
  for (const labels of labelLists) {
    const free = others.filter((table) => !partners.has(table));
    const texts =
      free.find((table) => stem(table.name) === stem(labels.name)) ??
      free.find((table) => filledLength(table) === filledLength(labels)) ??
      free[0];
    if (!texts) throw new InputError(`${labels.name} holds only labels; add the file of texts that goes with it.`);
    partners.set(texts, labels);
  }
  const joined: Table[] = [];
  for (const table of others) {
    const labels = partners.get(table);
    const isPlain =
      table.parsing.format === "delimited" && !table.header.every(isUsualName) && !/\.[ct]sv$/i.test(table.name);
    joined.push(labels ? join(isPlain ? await readAsLines(table) : table, labels, names) : table);
  }
  return joined;
}

function isLabelList(table: Table): boolean {
  if (table.columns.length !== 1 && !isIndexedList(table)) return false;
  const { kind, meanWords, numeric } = profileColumn(sampleRows(table, 1000), table.columns.length - 1);
  return numeric || (kind === "category" && meanWords <= 3);
}

/** One named column after a data frame's index. */
function isIndexedList(table: Table): boolean {
  const [index, name] = table.header;
  return table.columns.length === 2 && index === "" && name !== "" && profileColumn(sampleRows(table, 100), 0).numeric;
}

/** "0<TAB>anger" on each line, or a name on each line of a file whose own name says so. */
function isNameList(table: Table): boolean {
  if (table.length > MAX_CLASSES || table.columns.length > 2 || isIndexedList(table)) return false;
  const firsts = [...columnOf(table, 0)].filter((cell) => !isBlank(cell));
  if (new Set(firsts).size < firsts.length) return false;
  if (/(mapping|names|classes)[^/\\]*$/i.test(table.name)) return true;
  return (
    table.columns.length === 2 &&
    firsts.every(isNumeric) &&
    profileColumn(sampleRows(table, MAX_CLASSES), 1).meanWords <= 3
  );
}

function readNames(table: Table): Map<string, string> {
  const names = new Map<string, string>();
  for (let row = 0; row < table.length; row++) {
    const cells =
      table.columns.length === 2 ? [table.cell(row, 0), table.cell(row, 1)] : splitName(table.cell(row, 0), row);
    const [code, name] = isNumeric(cells[1]) && !isNumeric(cells[0]) ? cells.reverse() : cells;
    if (!isBlank(name)) names.set(labelKey(code), name);
  }
  return names;
}

/** "0 anger", or a bare name whose code is its position. */
function splitName(line: string, position: number): string[] {
  return /^(-?\d+)[\s:=]+(.+)$/.exec(line)?.slice(1) ?? [String(position), line];
}

/** What train_text.txt and train_labels.txt share. */
function stem(name: string): string {
  return name
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter((word) => !/^(texts?|labels?|tweets|sentences|targets?|x|y|txt|csv|tsv)$/.test(word))
    .join(" ");
}

function filledLength(table: Table): number {
  let length = table.length;
  while (length > 0 && table.width(length - 1) <= 1 && isBlank(table.cell(length - 1, 0))) length--;
  return length;
}

function join(texts: Table, labels: Table, names: Map<string, string>): Table {
  const length = Math.max(filledLength(texts), filledLength(labels));
  if (length > Math.min(texts.length, labels.length)) {
    const counts = `${texts.name} has ${countOf(filledLength(texts), "text")} and ${labels.name} has ${countOf(filledLength(labels), "label")}`;
    throw new InputError(`${counts}; they must match line by line, so look for a text that spans lines.`);
  }
  const column = labels.columns.length - 1;
  const labelOf = (row: number): string => {
    const code = labels.cell(row, column);
    return names.size > 0 ? (names.get(code) ?? names.get(labelKey(code)) ?? code) : code;
  };
  const note = `${texts.name} takes its labels, line by line, from ${labels.name}.`;
  return { ...withLabels(texts, labels.header[column] || "label", labelOf, note), length };
}
