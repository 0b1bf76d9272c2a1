import type { AsyncBuffer } from "hyparquet";
import { fingerprint } from "../../data/fingerprints";
import { InputError } from "../../data/input-error";
import { CHUNK_BYTES } from "../../data/open-rows";
import type { FileOptions } from "../../data/read-options";
import { isBlank, SAMPLE_ROWS } from "../../data/rows";
import { type Breathe, finish } from "../../data/steps";
import type { Classifier } from "../../models/architecture";
import type { OutputTable } from "../../serialization/output-table";
import { SpooledRows } from "../../serialization/spooled-rows";
import { DriftSigns } from "../drift/signs";
import type { Prediction } from "../predict";
import type { RunReport } from "../run";
import { createScoredTable, openTextStream, scoreRows, type TextStream, toScoredCells } from "../score-file";
import { DuplicateGrouper } from "./duplicates";
import { type KnownTexts, NEW_TEXT, wasTrainedOn } from "./known-texts";
import { Reservoir } from "./reservoir";

export interface BatchModel {
  classifier: Classifier;
  report: RunReport;
  /** Null if the model's data is not at hand. */
  known: KnownTexts | null;
  /** The least confidence of a "sure" verdict, if not the usual one. */
  sureFrom?: number;
}

export interface ScoringProgress {
  rows: number;
  /** Of the file's bytes. A workbook or an archive is read whole before its first row is scored. */
  share: number;
}

/** A scored file. Its rows stay in the file and its answers in blobs, which a browser moves to disk as they grow. */
export interface Batch {
  file: File;
  options: FileOptions;
  table: Pick<TextStream, "columns" | "textColumns" | "notes" | "above">;
  classes: string[];
  report: RunReport;
  /** True if the texts that the model trained on could be picked out. */
  trainingKnown: boolean;
  rows: number;
  /** Rows with no text. */
  empty: number;
  trainedOn: number;
  /** Rows whose text the model's data lacks, in any part of its split. */
  unseen: number;
  unsure: number;
  /** Rows from all over the file, to guess its columns by. */
  sample: string[][];
  signs: DriftSigns;
  /** The file with the predictions added. */
  scored: OutputTable;
  /** 32-bit floats, a row: the index of its predicted class, its `Status`, and what `KnownTexts` says of it. */
  answers: Blob;
  /** For each row that has a text, an id that its copies share, or `SINGLETON`. */
  duplicateIds: Int32Array;
}

export interface BatchRow {
  cells: string[];
  text: string;
  /** The index of the class that the scored file has. */
  predicted: number;
  judged: boolean;
  /** What `KnownTexts` says of it, or `NEW_TEXT`. */
  known: number;
  duplicateId: number;
}

interface PredictedText {
  text: string;
  prediction: Prediction;
  isUnseen: boolean;
}

const Status = { empty: 0, unjudged: 1, judged: 2 };

export function openTexts(file: File, options: FileOptions, onRead?: (share: number) => void): Promise<TextStream> {
  async function slice(start: number, end?: number): Promise<ArrayBuffer> {
    const bytes = await file
      .slice(start, end)
      .arrayBuffer()
      .catch(() => {
        throw new InputError(`${file.name} could not be read, as it is a folder or has changed: choose it again.`);
      });
    onRead?.((start + bytes.byteLength) / file.size);
    return bytes;
  }
  async function* chunks(): AsyncGenerator<Uint8Array> {
    for (let start = 0; start < file.size; start += CHUNK_BYTES) {
      yield new Uint8Array(await slice(start, start + CHUNK_BYTES));
    }
  }
  const seekable = async (): Promise<AsyncBuffer> => ({ byteLength: file.size, slice });
  return openTextStream({ name: file.name, chunks: chunks(), seekable }, options);
}

export async function scoreBatch(
  file: File,
  options: FileOptions,
  { classifier, report, known, sureFrom }: BatchModel,
  breathe: (progress: ScoringProgress) => Promise<void>,
): Promise<Batch> {
  const { classes } = classifier;
  const counts = { rows: 0, empty: 0, trainedOn: 0, unseen: 0, unsure: 0 };
  let share = 0;
  const stream = await openTexts(file, options, (read) => {
    share = read;
  });
  const onProgress = (done: number): Promise<void> => breathe({ rows: counts.rows + done, share });
  const repeatedHeader = stream.textOf(stream.header);
  const sample = new Reservoir<string[]>(SAMPLE_ROWS);
  const signs = new DriftSigns(classes, report.baseline);
  const scored = new SpooledRows();
  const answers: Blob[] = [];
  const grouper = new DuplicateGrouper<PredictedText>(
    ({ rows, key, words }) => {
      if (rows.every(({ isUnseen }) => isUnseen)) signs.add(key, words, rows[0].prediction);
    },
    () => onProgress(0),
  );

  for await (const rows of scoreRows(classifier, stream, { sureFrom, onProgress })) {
    const texts = rows.map(({ cells }) => stream.textOf(cells));
    const prints = finish(fingerprint(texts));
    const predictedTexts: PredictedText[] = [];
    const records = rows.flatMap(({ cells, prediction }, row) => {
      if (prediction.verdict === "unsure") counts.unsure++;
      const predicted = classes.indexOf(prediction.label);
      const found = known?.get(prints.keys[row]) ?? NEW_TEXT;
      if (isBlank(texts[row]) || texts[row] === repeatedHeader) {
        counts.empty++;
        return [predicted, Status.empty, NEW_TEXT];
      }
      sample.add(cells);
      if (wasTrainedOn(found)) counts.trainedOn++;
      if (found === NEW_TEXT) counts.unseen++;
      predictedTexts.push({ text: texts[row], prediction, isUnseen: found === NEW_TEXT });
      const status = prediction.verdict === "cannot-judge" ? Status.unjudged : Status.judged;
      return [predicted, status, found];
    });
    answers.push(new Blob([Float32Array.from(records)]));
    scored.append(toScoredCells(stream, rows));
    counts.rows += rows.length;
    await grouper.addRows(predictedTexts);
  }
  if (counts.rows === counts.empty) {
    throw new InputError(`${file.name} has no text to score: choose a file with one text in each row.`);
  }
  const { columns, textColumns, notes, above } = stream;
  return {
    file,
    options,
    table: { columns, textColumns, notes, above },
    classes,
    report,
    trainingKnown: known !== null,
    ...counts,
    sample: sample.items,
    signs,
    scored: createScoredTable(stream, classes, scored),
    answers: new Blob(answers),
    duplicateIds: await grouper.getDuplicateIds(),
  };
}

/** Reads the rows that have a text again, beside their answers, without asking the model. */
export async function visitRows(batch: Batch, breathe: Breathe, visit: (row: BatchRow) => void): Promise<void> {
  const stream = await openTexts(batch.file, batch.options);
  const width = 3;
  let offset = 0;
  let textIndex = 0;
  for await (const rows of stream.batches) {
    const end = offset + rows.length * width * Float32Array.BYTES_PER_ELEMENT;
    const records = new Float32Array(await batch.answers.slice(offset, end).arrayBuffer());
    offset = end;
    rows.forEach(({ cells }, row) => {
      const start = row * width;
      const status = records[start + 1];
      if (status === Status.empty) return;
      visit({
        cells,
        text: stream.textOf(cells),
        predicted: records[start],
        judged: status === Status.judged,
        known: records[start + 2],
        duplicateId: batch.duplicateIds[textIndex++],
      });
    });
    await breathe();
  }
}
