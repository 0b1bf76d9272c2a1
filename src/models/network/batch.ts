import * as tf from "@tensorflow/tfjs-core";
import { type Dropout, NO_DROPOUT } from "../../ops/dropout";
import { pairLayout } from "../../ops/max-pool";
import { fastestOrder, type Padding, type Ragged, ragged } from "../../ops/ragged";

/** Texts as rows of a table: text t has the entries from `offsets[t]` up to `offsets[t + 1]`. */
export interface EncodedTexts {
  offsets: Int32Array;
  ids: Int32Array;
  /** A weight for each entry, where the input has any. */
  values?: Float32Array;
  /** [texts, F] more numbers about each text, where the input has any. */
  features?: Float32Array;
  /** True if the network pools tokens in pairs. */
  paired?: boolean;
}

/** Texts are encoded this many at a time, which spares a large data set both tiny arrays and huge ones. */
export const BLOCK_TEXTS = 256;

export interface Batch {
  /** The texts, in the batch's own order. */
  rows: Int32Array;
  layout: Ragged;
  /** The layout after pooling, if there is any. It is made here, as it must outlive the forward pass. */
  pooledLayout: Ragged;
  /** The distinct rows of the table that the batch uses. */
  tableRows: Int32Array;
  /** [N], as places in `tableRows`. */
  ids: Int32Array;
  values: Float32Array;
  /** [B, F]. */
  features: tf.Tensor2D;
  training: boolean;
  /** A new mask at each call in training, and none otherwise. */
  dropout(rate: number): Dropout;
}

/** Cuts batches from blocks of encoded texts. */
export class Batcher {
  /** For each row of the table, one more than its place in the batch under way, or 0. */
  private readonly places: Int32Array;

  constructor(
    tableRows: number,
    private readonly pad: Padding,
  ) {
    this.places = new Int32Array(tableRows);
  }

  /** `wanted` count texts through all of `blocks`. Training passes its source of dropout masks. */
  cut(blocks: EncodedTexts[], wanted: Int32Array, dropout?: Batch["dropout"]): Batch {
    const lengthOf = (row: number): number => {
      const { offsets } = blocks[Math.floor(row / BLOCK_TEXTS)];
      return offsets[(row % BLOCK_TEXTS) + 1] - offsets[row % BLOCK_TEXTS];
    };
    const rows = fastestOrder(wanted.map(lengthOf)).map((i) => wanted[i]);
    const lengths = new Int32Array(this.pad("texts", rows.length));
    lengths.set(rows.map(lengthOf));
    const layout = ragged(lengths, this.pad);
    const [first] = blocks;
    const featureCount = (first.features?.length ?? 0) / (first.offsets.length - 1);
    const ids = new Int32Array(layout.textOf.length);
    const values = new Float32Array(first.values ? ids.length : 0);
    const features = new Float32Array(lengths.length * featureCount);
    const tableRows: number[] = [];
    const { places } = this;
    rows.forEach((row, text) => {
      const block = blocks[Math.floor(row / BLOCK_TEXTS)];
      const inBlock = row % BLOCK_TEXTS;
      for (let from = block.offsets[inBlock], to = layout.offsets[text]; to < layout.offsets[text + 1]; from++, to++) {
        const id = block.ids[from];
        if (places[id] === 0) places[id] = tableRows.push(id);
        ids[to] = places[id] - 1;
        if (block.values) values[to] = block.values[from];
      }
      const own = block.features?.subarray(inBlock * featureCount, (inBlock + 1) * featureCount);
      if (own) features.set(own, text * featureCount);
    });
    for (const id of tableRows) places[id] = 0;
    return {
      rows,
      layout,
      pooledLayout: first.paired ? pairLayout(layout, this.pad) : layout,
      tableRows: new Int32Array(tableRows),
      ids,
      values,
      features: tf.tensor2d(features, [lengths.length, featureCount]),
      training: dropout !== undefined,
      dropout: dropout ?? (() => NO_DROPOUT),
    };
  }

  /** The ids with which to look the batch's rows up in the whole table. */
  lookUps({ tableRows }: Batch): Int32Array {
    const padded = new Int32Array(this.pad("distinct", tableRows.length));
    padded.set(tableRows);
    return padded;
  }
}

/** Puts the logits of a batch that was cut from consecutive rows back in those rows' order, without any padding. */
export function inRowOrder(logits: Float32Array, rows: Int32Array, classes: number): Float32Array {
  const first = Math.min(...rows);
  const ordered = new Float32Array(rows.length * classes);
  rows.forEach((row, text) => {
    for (let c = 0; c < classes; c++) ordered[(row - first) * classes + c] = logits[text * classes + c];
  });
  return ordered;
}
