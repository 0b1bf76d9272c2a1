import type { ColumnOptions, FileOptions, FileSummary, ParseOptions, ReadOptions } from "../../lab/session";
import { changeDataSetup, reread, showShare } from "../state/data-actions";
import { useLab } from "../state/store";
import { inWorker } from "../state/worker";

function withFile({ files }: ReadOptions, name: string, change: FileOptions): ReadOptions {
  return { files: { ...files, [name]: { ...files?.[name], ...change } } };
}

export function changeFile(name: string, change: FileOptions): void {
  reread((options) => withFile(options, name, change));
}

export function changeParsing(name: string, change: ParseOptions): void {
  changeDataSetup(async ({ options: current, inactive }) => {
    const changed = {
      options: { ...current, ...withFile(current, name, change) },
      suspended: inactive?.suspended ?? [],
    };
    const { options, suspended } = await inWorker((session) => session.carryOptions(current, changed, showShare));
    return { options, inactive: { ...inactive, suspended } };
  });
}

/** The preview shows the main file, so a choice made there outranks an earlier one for that file alone. */
function withColumns(options: ReadOptions, columns: ColumnOptions): ReadOptions {
  const main = mainFile(useLab.getState().data?.summary.files ?? []);
  return { ...columns, ...(main && withFile(options, main.name, columns)) };
}

/** The first file to train on. */
export function mainFile(files: FileSummary[]): FileSummary | undefined {
  return files.find(({ role }) => role === "train");
}

export function chooseTextColumns(textColumns: string[]): void {
  reread((options) => withColumns(options, { textColumns }));
}

/** Each label column keeps its own label mapping. */
export function chooseLabelColumn(labelColumn: string): void {
  changeDataSetup(({ options, inactive, summary }) => {
    const labelsByColumn = new Map(Object.entries(inactive?.labelsByColumn ?? {}));
    if (summary.labelColumn !== null) labelsByColumn.set(summary.labelColumn, options.labels);
    return {
      options: { ...options, ...withColumns(options, { labelColumn }), labels: labelsByColumn.get(labelColumn) },
      inactive: { ...inactive, labelsByColumn: Object.fromEntries(labelsByColumn) },
    };
  });
}

/** Drops a label's rows, or returns them to the class that they had. */
export function setLabelUsed(value: string, isUsed: boolean): void {
  changeDataSetup(({ options, inactive, summary }) => {
    const classNames = new Map(Object.entries(inactive?.droppedClassNames ?? {}));
    const className =
      summary.labels.find((label) => label.value === value)?.className ?? classNames.get(value) ?? value;
    classNames.set(value, className);
    return {
      options: { ...options, labels: { ...options.labels, [value]: isUsed ? className : null } },
      inactive: { ...inactive, droppedClassNames: Object.fromEntries(classNames) },
    };
  });
}

export function mapLabels(change: Record<string, string>): void {
  reread(({ labels }) => ({ labels: { ...labels, ...change } }));
}
