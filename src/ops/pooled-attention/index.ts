import type * as tf from "@tensorflow/tfjs-core";
import { attention } from "../attention";
import { getCpuDevice } from "../cpu/backend";
import { kernel, withGradient } from "../kernel";
import { meanPool } from "../mean-pool";
import type { Ragged } from "../ragged";

const SHARED = { x: "in", offsets: "in", texts: "int", width: "int" } as const;

const pooledAttentionForward = kernel("pooledAttentionForward", { y: "out", ...SHARED });
const pooledAttentionBackward = kernel("pooledAttentionBackward", { dx: "out", dy: "in", ...SHARED });

/**
 * [N, E] -> [B, E]: single-head self-attention with x as queries, keys and values, averaged over each text's tokens.
 * The CPU averages the attention weights before it applies them, which takes three matrix products in place of seven.
 */
export function pooledAttention(x: tf.Tensor2D, layout: Ragged): tf.Tensor2D {
  const device = getCpuDevice();
  const width = x.shape[1];
  if (!device) return meanPool(attention(x, layout, { heads: 1, width }), layout);
  const shared = { offsets: layout.device.offsets, texts: layout.texts, width };
  return withGradient([x], () => {
    const y = device.allocate([layout.texts, width]);
    device.launch(pooledAttentionForward, { y, x, ...shared });
    return {
      value: y,
      saved: [x],
      backward: (dy, [x]) => {
        const dx = device.allocate(x.shape);
        device.launch(pooledAttentionBackward, { dx, dy, x, ...shared });
        return [dx];
      },
    };
  });
}
