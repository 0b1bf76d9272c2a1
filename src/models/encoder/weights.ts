import type * as tf from "@tensorflow/tfjs-core";
import { uploadParameters } from "../../ops/kernel";
import type { ModelState } from "../architecture";
import type { Checkpoint } from "../pretrained/checkpoint";
import type { EncoderConfig } from "../pretrained/config";

// An encoder's weights as the ops take them, and as a model file holds them: a product's are [inputs + 1, outputs]
// with the bias last, and a norm's are [2, width]. The table of words, "words", is [vocabulary, width].

export type Arrays = ModelState["arrays"];
export type Shapes = Record<string, [rows: number, columns: number]>;
export type Tensors = Record<string, tf.Tensor2D>;

/** Rows of a checkpoint's matrix that are transposed together, so that both sides stay in cache. */
const BAND = 32;

export function embeddingShapes({ positions, width }: EncoderConfig): Shapes {
  return { positions: [positions, width], embeddingNorm: [2, width] };
}

/** Of the layers from `from` up to `to`. */
export function layerShapes({ width, feedForward }: EncoderConfig, from: number, to: number): Shapes {
  const shapes: Shapes = {};
  for (let layer = from; layer < to; layer++) {
    shapes[`layer${layer}.queryKeyValue`] = [width + 1, 3 * width];
    shapes[`layer${layer}.attentionOut`] = [width + 1, width];
    shapes[`layer${layer}.attentionNorm`] = [2, width];
    shapes[`layer${layer}.expand`] = [width + 1, feedForward];
    shapes[`layer${layer}.contract`] = [feedForward + 1, width];
    shapes[`layer${layer}.outputNorm`] = [2, width];
  }
  return shapes;
}

/** All but the table of words and the head. */
export function bodyShapes(config: EncoderConfig): Shapes {
  return { ...embeddingShapes(config), ...layerShapes(config, 0, config.layers) };
}

export function headShapes({ width, head }: EncoderConfig, classes: number): Shapes {
  return { ...(head && { "head.hidden": [width + 1, width] }), "head.output": [width + 1, classes] };
}

function convert(weights: Arrays, name: string, [rows, columns]: Shapes[string]): Float32Array {
  if (name === "positions") return weights.positions;
  const values = new Float32Array(rows * columns);
  const inputs = rows - 1;
  const parts = name.endsWith("queryKeyValue")
    ? ["query", "key", "value"].map((part) => name.replace("queryKeyValue", part))
    : [name];
  const outputs = columns / parts.length;
  // A norm's gain lies as a product's weight with one input would.
  parts.forEach((part, i) => {
    const matrix = weights[`${part}.weight`];
    for (let band = 0; band < outputs; band += BAND) {
      const end = Math.min(band + BAND, outputs);
      for (let input = 0, row = i * outputs; input < inputs; input++, row += columns) {
        for (let output = band; output < end; output++) values[row + output] = matrix[output * inputs + input];
      }
    }
    values.set(weights[`${part}.bias`], inputs * columns + i * outputs);
  });
  return values;
}

/** The table of words and the weights of `shapes`, from a checkpoint's layout. None may be changed. */
export function arraysOf({ weights }: Pick<Checkpoint, "weights">, shapes: Shapes): Arrays {
  const converted = Object.entries(shapes).map(([name, shape]) => [name, convert(weights, name, shape)]);
  return { words: weights.words, ...Object.fromEntries(converted) };
}

/** Use it inside `Engine.run`. */
export function upload(arrays: Arrays, shapes: Shapes): Tensors {
  return uploadParameters(
    Object.entries(shapes).map(([name, shape]) => [name, { shape, values: arrays[name] }]),
  ) as Tensors;
}

/** The whole table never goes to a back end: RoBERTa's is more than WebGPU must allow in one piece. */
export function gatherRows(table: Float32Array, width: number, rows: Int32Array): Float32Array {
  const values = new Float32Array(rows.length * width);
  rows.forEach((row, i) => {
    values.set(table.subarray(row * width, (row + 1) * width), i * width);
  });
  return values;
}
