import * as tf from "@tensorflow/tfjs-core";
import { attention } from "../../ops/attention";
import { curve } from "../../ops/curve";
import { dense } from "../../ops/dense";
import { drop } from "../../ops/drop";
import { embed } from "../../ops/embed";
import { meanPool } from "../../ops/mean-pool";
import { residualNorm } from "../../ops/residual-norm";
import type { EncoderConfig } from "../pretrained/config";
import type { Pass } from "./pass";
import { gatherRows, type Tensors } from "./weights";

/**
 * One pass through BERT (Devlin et al., 2019), which is also RoBERTa and DistilBERT.
 * B texts, N tokens, W width, F feed-forward width, C classes.
 */
export class Forward {
  constructor(
    private readonly config: EncoderConfig,
    private readonly w: Tensors,
    private readonly pass: Pass,
  ) {}

  /** [N, W], from a table that stays off the back end. */
  lookUp(words: Float32Array): tf.Tensor2D {
    const { width } = this.config;
    return tf.tensor2d(gatherRows(words, width, this.pass.ids), [this.pass.ids.length, width]);
  }

  /** [N, W] -> [N, W]: the tokens' words and positions, and then the layers up to `to`. */
  encode(words: tf.Tensor2D, to = this.config.layers): tf.Tensor2D {
    const { config, w, pass } = this;
    const embedded = residualNorm(words, embed(w.positions, pass.positions), w.embeddingNorm, config.epsilon);
    return this.layers(drop(embedded, pass.dropout(config.dropout)), 0, to);
  }

  /** [N, W] -> [N, W]. It frees what each layer has made and the tape does not need. */
  layers(input: tf.Tensor2D, from: number, to = this.config.layers): tf.Tensor2D {
    let x = input;
    for (let layer = from; layer < to; layer++) {
      const before = x;
      x = tf.tidy(() => this.layer(before, `layer${layer}`));
      if (before !== input) before.dispose();
    }
    return x;
  }

  /** [N, W] -> [B, W] */
  pool(states: tf.Tensor2D): tf.Tensor2D {
    return meanPool(states, this.pass.layout);
  }

  /** [N, W] -> [B, C]. The lab's own head reads the mean of a text's tokens, and a checkpoint's the first token. */
  logits(states: tf.Tensor2D): tf.Tensor2D {
    const { config, w, pass } = this;
    const summary = config.head
      ? curve(dense(embed(states, pass.layout.offsets.slice(0, -1)), w["head.hidden"]), config.head.activation)
      : drop(this.pool(states), pass.dropout(config.dropout));
    return dense(summary, w["head.output"]);
  }

  private layer(x: tf.Tensor2D, name: string): tf.Tensor2D {
    const { heads, width, epsilon, activation, dropout, attentionDropout } = this.config;
    const { pass } = this;
    const w = (part: string): tf.Tensor2D => this.w[`${name}.${part}`];
    const projected = dense(x, w("queryKeyValue")); // [N, 3W]
    const mixed = attention(projected, pass.layout, {
      heads,
      width: width / heads,
      dropout: pass.dropout(attentionDropout),
    });
    const attended = dense(mixed, w("attentionOut"), { dropout: pass.dropout(dropout) });
    const middle = residualNorm(attended, x, w("attentionNorm"), epsilon);
    const wide = curve(dense(middle, w("expand")), activation); // [N, F]
    const fed = dense(wide, w("contract"), { dropout: pass.dropout(dropout) });
    return residualNorm(fed, middle, w("outputNorm"), epsilon);
  }
}
