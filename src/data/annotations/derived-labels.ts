import { isBlank } from "../rows";
import { columnOf, type Table, withLabels } from "../table";
import { quote, quoteList } from "../wording";
import { resolveAnnotations } from "./annotation-lists";
import { findOneHotColumns, getOneHotLabel } from "./one-hot";

const ANNOTATION_COLUMNS = ["annotations", "completions"];
const PRODIGY_ANSWERS = ["accept", "reject", "ignore", ""];

/** Marks the label columns of an annotation tool's export, and appends them where the file has no plain one. */
export function deriveLabels(table: Table): Table {
  return deriveFromProdigy(table) ?? deriveFromAnnotations(table) ?? deriveFromOneHot(table) ?? table;
}

/** A column that already has `name` is used as it is: a corrected file has the derived column, with the corrections. */
function addLabelColumn(table: Table, name: string, origin: string[], getLabel: (row: number) => string): Table {
  const note = `${table.name}: the column ${quote(name)} was derived from ${quoteList(origin)}.`;
  const extended = table.columns.includes(name) ? table : withLabels(table, name, getLabel, note);
  return {
    ...extended,
    nativeColumnCount: table.nativeColumnCount ?? table.columns.length,
    labelCandidates: [extended === table ? table.columns.indexOf(name) : table.columns.length],
  };
}

function deriveFromAnnotations(table: Table): Table | undefined {
  const source = ANNOTATION_COLUMNS.find((name) => table.columns.includes(name));
  if (!source) return undefined;
  let derived = table;
  const labelCandidates: number[] = [];
  for (const [field, cells] of resolveAnnotations(columnOf(table, table.columns.indexOf(source)))) {
    derived = addLabelColumn(derived, field, [source], (row) => cells[row] ?? "");
    labelCandidates.push(...(derived.labelCandidates ?? []));
  }
  return labelCandidates.length > 0 ? { ...derived, labelCandidates } : undefined;
}

function deriveFromOneHot(table: Table): Table | undefined {
  const oneHot = findOneHotColumns(table);
  if (!oneHot) return undefined;
  const origin = oneHot.columns.map((column) => table.columns[column]);
  return addLabelColumn(table, "label", origin, (row) => getOneHotLabel(table, row, oneHot));
}

/** Prodigy stores the suggested `label`, or the options chosen in `accept`, beside the annotator's `answer`. */
function deriveFromProdigy(table: Table): Table | undefined {
  const [answer, accept, label] = ["answer", "accept", "label"].map((name) => table.columns.indexOf(name));
  if (answer < 0 || Math.max(accept, label) < 0) return undefined;
  const answers = [...new Set(columnOf(table, answer))];
  if (!answers.includes("accept") || !answers.every((each) => PRODIGY_ANSWERS.includes(each))) return undefined;
  const suggestions = accept >= 0 ? [] : [...new Set(columnOf(table, label))].filter((cell) => !isBlank(cell));
  const getAnswer = (row: number): string => table.cell(row, answer);
  if (suggestions.length !== 1) {
    return {
      ...table,
      labelCandidates: [accept >= 0 ? accept : label],
      isRejected: (row) => getAnswer(row) === "reject" || getAnswer(row) === "ignore",
    };
  }
  // With one suggested label the task is binary, and a rejection is the negative class.
  const classNames: Record<string, string> = { accept: suggestions[0], reject: `not ${suggestions[0]}` };
  return addLabelColumn(table, "annotation", ["label", "answer"], (row) => classNames[getAnswer(row)] ?? "");
}
