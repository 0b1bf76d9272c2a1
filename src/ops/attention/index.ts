import type * as tf from "@tensorflow/tfjs-core";
import { type Dropout, NO_DROPOUT } from "../dropout";
import { fusedDevice, kernel, withGradient } from "../kernel";
import type { Ragged } from "../ragged";
import { attentionReference } from "./reference";

export interface Heads {
  heads: number;
  width: number;
  /** Drops shares of the softmax. */
  dropout?: Dropout;
}

/** `parts` is 3 when x holds queries, keys and values side by side, and 1 when it serves as all three. */
const SHARED = {
  x: "in",
  offsets: "in",
  byLength: "in",
  textOf: "in",
  texts: "int",
  tokens: "int",
  heads: "int",
  width: "int",
  parts: "int",
  key: "int",
  threshold: "int",
} as const;

/** `logSums` [N, heads] is the log of each softmax's denominator, from which the backward pass rebuilds it. */
export const attentionForward = kernel("attentionForward", { y: "out", logSums: "out", ...SHARED });

export const attentionBackward = kernel("attentionBackward", {
  dx: "out",
  dy: "in",
  y: "in",
  logSums: "in",
  ...SHARED,
});

/**
 * Scaled dot-product attention within each text, -> [N, heads·width]. x is either [N, 3·heads·width], with
 * queries, keys and values side by side, or [N, heads·width], which then serves as all three.
 */
export function attention(x: tf.Tensor2D, layout: Ragged, { heads, width, dropout = NO_DROPOUT }: Heads): tf.Tensor2D {
  const device = fusedDevice();
  if (!device) return attentionReference(x, layout, { heads, width, dropout });
  const [tokens, columns] = x.shape;
  const shared = {
    ...layout.device,
    texts: layout.texts,
    tokens,
    heads,
    width,
    parts: columns / (heads * width),
    ...dropout,
  };
  return withGradient([x], () => {
    const y = device.allocate([tokens, heads * width]);
    const logSums = device.allocate([tokens, heads]);
    device.launch(attentionForward, { y, logSums, x, ...shared });
    return {
      value: y,
      saved: [x, y, logSums],
      backward: (dy, [x, y, logSums]) => {
        const dx = device.allocate(x.shape);
        device.launch(attentionBackward, { dx, dy, y, logSums, x, ...shared });
        return [dx];
      },
    };
  });
}
