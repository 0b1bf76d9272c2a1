import { distinctNames, type Row } from "../data/rows";
import type { TextStream } from "../data/text-stream";
import type { Classifier } from "../models/architecture";
import type { OutputCell, OutputTable } from "../serialization/output-table";
import { type Prediction, type PredictionOptions, predictTexts } from "./predict";

export { openTextStream, type TextStream } from "../data/text-stream";

export interface ScoredRow extends Row {
  prediction: Prediction;
}

const BATCH_ROWS = 2048;

/** Scores every row, in order, holding only a batch at a time. `onProgress` counts within that batch. */
export async function* scoreRows(
  classifier: Classifier,
  stream: TextStream,
  options?: PredictionOptions,
): AsyncGenerator<ScoredRow[]> {
  for await (const batch of stream.batches) {
    for (let start = 0; start < batch.length; start += BATCH_ROWS) {
      const rows = batch.slice(start, start + BATCH_ROWS);
      const predictions = await predictTexts(
        classifier,
        rows.map((row) => stream.textOf(row.cells)),
        options,
      );
      yield rows.map((row, i) => ({ ...row, prediction: predictions[i] }));
    }
  }
}

/** A text that cannot be judged gets no label. Cells beyond the header's width follow the prediction, so none is lost. */
export function toScoredCells({ columns }: TextStream, rows: ScoredRow[]): OutputCell[][] {
  return rows.map(({ cells, unreadable, prediction: { label, probabilities, verdict } }) => [
    ...columns.map((_, column) => (column === 0 && unreadable) || (cells[column] ?? "")),
    verdict === "cannot-judge" ? null : label,
    ...probabilities,
    verdict,
    ...cells.slice(columns.length),
  ]);
}

/** The file's own columns, then the prediction's, under names that the file does not use. */
export function createScoredTable(
  { columns, header, parsing }: TextStream,
  classes: string[],
  batches: OutputTable["batches"],
): OutputTable {
  const own = parsing.headerLine === 0 ? columns : header.slice(0, columns.length);
  const added = ["predicted_label", ...classes.map((name) => `probability_${name}`), "verdict"];
  return {
    headerRows: [[...own, ...distinctNames([...columns, ...added]).slice(columns.length)]],
    batches,
    getLateColumnName: (index) => header[index - added.length],
  };
}
