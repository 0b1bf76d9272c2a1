import type { ColumnChoice } from "./choose-columns";
import type { NamedLabels, SettledClasses } from "./classes";
import { isUsualName } from "./column-names";
import { rankLabelColumns } from "./guess-columns";
import { MAX_CLASSES } from "./limits";
import { countOf, quote, quoteList } from "./wording";

/** Why the chosen columns give no data set, in a sentence that names the cure; null if they give one. */
export function findProblem(
  choice: ColumnChoice,
  named: NamedLabels | null,
  { classes, small }: SettledClasses,
): string | null {
  const { table, text, label, role } = choice.main;
  const { name, columns } = table;
  if (role !== "train") return "There is no file to train on; add one, or change a file's role.";
  if (choice.evidence.rows.length === 0) return `${name} is empty below its header; add rows with a text and a label.`;
  if (columns.length === 1 && columns[0].split(/[,;]/).filter(isUsualName).length > 1) {
    return `${name} has each row inside a single cell; use the original file, or split it with Text to Columns.`;
  }
  if (columns.length === 1) {
    return `${name} has only one column; add a label column or a file of labels, or choose the separator.`;
  }
  if (text.length === 0)
    return `No column of ${name} looks like text; choose the text column from ${quoteList(columns)}.`;
  if (label === undefined)
    return `No column of ${name} looks like labels; choose the label column from ${quoteList(columns)}.`;
  if (text.includes(label)) return `${quote(columns[label])} is both the text and the label; choose different columns.`;
  const unusable = choice.sources.filter((source) => source.role === "test" && source.label === undefined);
  const lacking = unusable.find((source) => !/\.zip\//i.test(source.table.name));
  if (lacking)
    return `The test file ${lacking.table.name} has no label column; choose one for it, or leave the file out.`;

  const subject = `The label column ${quote(columns[label])}`;
  const other = rankLabelColumns(choice.evidence, [...text, label]).find((column) => {
    const { kind, labels } = choice.evidence.profiles[column];
    return kind === "category" && labels.length > 1;
  });
  const orChoose = `or choose another label column${other === undefined ? "" : `, such as ${quote(columns[other])}`}`;
  const learnt = classes.filter(({ unseen }) => !unseen);
  if (!named || named.names.length > MAX_CLASSES) {
    const count = named ? named.names.length.toLocaleString("en") : "thousands of";
    return `${subject} has ${count} different values, past the limit of ${MAX_CLASSES} classes; merge them ${orChoose}.`;
  }
  if (named.names.length === 0) return `No row of ${name} has both a text and a label; fill them in ${orChoose}.`;
  if (named.names.length === 1 || (learnt.length === 1 && small.length === 0)) {
    const only = quote(learnt[0]?.name ?? named.names[0]);
    return `${subject} has only one class, ${only}; add rows of another class ${orChoose}.`;
  }
  const usable = classes.reduce((sum, { rows }) => sum + rows, 0);
  if (learnt.length < 2 || small.length > usable / 2) {
    return `${subject} has ${countOf(small.length, "value")} with too few rows to learn from (${quoteList(small, 3)}); add rows ${orChoose}.`;
  }
  return null;
}
