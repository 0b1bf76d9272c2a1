import type { TextSettings } from "../../text/settings";
import type { Reading, Scorer, Tally } from "../architecture";
import { createWordEncoding, type TokenizedText } from "../word-encoding";
import type { Rows } from "./rows";
import { softmax } from "./softmax";
import type { Row } from "./vectorizer";

/** A trained model on rows of features: planes or trees. */
export interface RowModel {
  /** They last until the next call. */
  logits(row: Row): Float32Array;
  /** Roughly how many weights or nodes the row touches. */
  workOf(row: Row): number;
}

/** A saved way of turning a text into a row. */
export interface RowReader {
  width: number;
  /** The row lasts until the next call. Passing the text's `words` avoids tokenising it again. */
  rowOf(text: string, words?: string[]): Row;
  read(text: string): Reading;
}

/** Weights touched in a few milliseconds. */
export const CHUNK_WORK = 1_000_000;
/** Few enough that a batch's tokens are garbage-collected young. */
const BATCH_TOKENS = 2048;

export async function* logitsInChunks(model: RowModel, rows: Rows, classes: number): AsyncIterable<Float32Array> {
  const logits = new Float32Array(rows.count * classes);
  for (let done = 0; done < rows.count; ) {
    const start = done;
    for (let work = 0; work < CHUNK_WORK && done < rows.count; done++) {
      const row = rows.get(done);
      logits.set(model.logits(row), done * classes);
      work += model.workOf(row);
    }
    yield logits.subarray(start * classes, done * classes);
  }
}

export function scorerOf(
  settings: TextSettings,
  reader: RowReader,
  model: RowModel,
  classes: number,
): Scorer<TokenizedText> {
  async function forward(inputs: TokenizedText[]): Promise<Float32Array> {
    const logits = new Float32Array(inputs.length * classes);
    inputs.forEach(({ text, words }, index) => {
      logits.set(model.logits(reader.rowOf(text, words)), index * classes);
    });
    return logits;
  }
  return {
    ...createWordEncoding(settings, reader.read),
    maxBatchTokens: { cpu: BATCH_TOKENS },
    load: async () => ({ forward, dispose() {} }),
  };
}

/** Adds up the training curves' loss and accuracy, a row at a time. */
export class RowTally {
  private tally: Tally = { loss: 0, correct: 0 };
  private readonly probabilities: Float64Array;

  constructor(private readonly classWeights: Float32Array) {
    this.probabilities = new Float64Array(classWeights.length);
  }

  add(logits: Float32Array, label: number): void {
    const { tally, probabilities } = this;
    tally.loss += this.classWeights[label] * (softmax(logits, probabilities) - logits[label]);
    let best = 0;
    for (let c = 1; c < logits.length; c++) if (logits[c] > logits[best]) best = c;
    if (best === label) tally.correct++;
  }

  take(): Tally {
    const { tally } = this;
    this.tally = { loss: 0, correct: 0 };
    return tally;
  }
}
