import * as tf from "@tensorflow/tfjs-core";
import { dropoutMask } from "../dropout";
import { intTensor } from "../kernel";
import type { SpatialDropout } from "./index";

export function embedReference(table: tf.Tensor2D, ids: Int32Array, spatial?: SpatialDropout): tf.Tensor2D {
  const rows = tf.gather(table, intTensor(ids));
  if (!spatial?.dropout.threshold) return rows;
  const maskOfText = dropoutMask(spatial.dropout, [spatial.layout.texts, table.shape[1]]);
  return tf.mul(rows, tf.gather(maskOfText, spatial.layout.device.textOf));
}
