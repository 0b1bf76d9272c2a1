import * as tf from "@tensorflow/tfjs-core";
import { fusedDevice, kernel, withGradient } from "../kernel";

/** Copies `width` columns of each row. Strides and starts count numbers. */
export const copyColumns = kernel("copyColumns", {
  to: "out",
  source: "in",
  rows: "int",
  width: "int",
  toStride: "int",
  toStart: "int",
  sourceStride: "int",
  sourceStart: "int",
});

/** Joins matrices side by side. Its reference is the stock `concat`. */
export function concat(parts: tf.Tensor2D[]): tf.Tensor2D {
  const device = fusedDevice();
  if (!device) return tf.concat(parts, 1);
  const rows = parts[0].shape[0];
  const copy = (to: tf.Tensor2D, toStart: number, source: tf.Tensor2D, sourceStart: number, width: number): void => {
    const strides = { toStride: to.shape[1], sourceStride: source.shape[1] };
    device.launch(copyColumns, { to, source, rows, width, toStart, sourceStart, ...strides });
  };
  const starts = [0];
  for (const part of parts) starts.push(starts[starts.length - 1] + part.shape[1]);
  return withGradient(parts, () => {
    const y = device.allocate([rows, starts[parts.length]]);
    for (const [i, part] of parts.entries()) copy(y, starts[i], part, 0, part.shape[1]);
    return {
      value: y,
      saved: [],
      backward: (dy) =>
        parts.map(({ shape }, i) => {
          const dPart = device.allocate(shape);
          copy(dPart, 0, dy, starts[i], shape[1]);
          return dPart;
        }),
    };
  });
}
