import type { Dataset, Split } from "../../data/dataset";
import { parseDate } from "../../data/dates";
import { findColumnByName } from "../../data/guess-columns";
import { InputError } from "../../data/input-error";
import type { TextStream } from "../../data/text-stream";
import { quote } from "../../data/wording";

export interface HeldOutFilter {
  /** Completes "Left out 3 unlabelled texts". */
  reason: string;
  isHeldOut(cells: string[]): boolean;
}

/** Matches the unlabelled rows that the data's group column or date split would keep out of training, if it has one. */
export function createHeldOutFilter(
  { source, inputSchema, dateSplit }: Dataset,
  split: Split,
  unlabelled: Pick<TextStream, "name" | "columns">,
): HeldOutFilter | undefined {
  const column = dateSplit?.column ?? inputSchema?.groupColumn;
  if (!source || column === undefined) return undefined;
  const index = findColumnByName(unlabelled.columns, column);
  if (index < 0) {
    throw new InputError(
      `The labelled data is split by ${quote(column)}, and ${unlabelled.name} has no such column, so texts from the test rows' ${dateSplit ? "dates" : "groups"} cannot be left out: add that column.`,
    );
  }
  const getCell = source.column(column);
  const heldOutCells = [...split.validation, ...split.test].map((row) => getCell(row).trim());
  if (!dateSplit) {
    const heldOutGroups = new Set(heldOutCells.filter((cell) => cell !== ""));
    return {
      reason: `whose ${quote(column)} is that of test or validation rows`,
      isHeldOut: (cells) => heldOutGroups.has((cells[index] ?? "").trim()),
    };
  }
  const cutoff = heldOutCells.reduce(
    (earliest, cell) => Math.min(earliest, parseDate(cell, dateSplit.order)),
    Infinity,
  );
  return {
    reason: `whose ${quote(column)} is missing or not before the validation rows' dates`,
    isHeldOut: (cells) => !(parseDate(cells[index] ?? "", dateSplit.order) < cutoff),
  };
}
