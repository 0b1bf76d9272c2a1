import { attention } from "../ops/attention";
import { concat } from "../ops/concat";
import { dense } from "../ops/dense";
import { embed } from "../ops/embed";
import { meanPool } from "../ops/mean-pool";
import { pooledAttention } from "../ops/pooled-attention";
import { residualNorm } from "../ops/residual-norm";
import { defineNetwork } from "./network/define";
import { head, headSettings, headStages, headWeights } from "./network/head";
import {
  denseWeights,
  gateWeights,
  lastStates,
  normWeights,
  projectTokens,
  recurrentWeights,
  weightsIf,
} from "./network/layers";
import { networkSettings, partSetting } from "./network/network";
import { embeddingStages, tokenInput, tokenSettings } from "./network/token-input";
import { dropoutRate, recurrentUnits, wholeNumber } from "./settings";

const settings = networkSettings(
  { batchSize: 64 },
  {
    transformer: partSetting("Transformer block", "Puts each word in context before the branches read it."),
    lstmBranch: partSetting("LSTM branch", "An LSTM's last state."),
    gruBranch: partSetting("GRU branch", "A GRU's last state."),
    attentionBranch: partSetting(
      "Attention branch",
      "Self-attention, averaged. With no branch at all, the tokens are simply averaged.",
    ),
    heads: wholeNumber(
      4,
      [1, 16],
      "Attention heads",
      "Each head relates a text's words to one another in its own way.",
    ),
    headWidth: wholeNumber(64, [1, 128], "Head width", "The size of each head's queries, keys and values."),
    feedForward: wholeNumber(128, [1, 2048], "Feed-forward units", "The width of the Transformer block's inner layer."),
    blockDropout: dropoutRate(0.1, "Transformer dropout", "Dropout after each half of the Transformer block."),
    units: recurrentUnits,
    recurrentDropout: dropoutRate(
      0.2,
      "Recurrent dropout",
      "The share of the LSTM's and GRU's state hidden for a whole text.",
    ),
    ...headSettings(64),
    ...tokenSettings,
  },
);

/** One Transformer encoder block, then an LSTM, a GRU and pooled attention side by side. */
export const hybrid = defineNetwork({
  id: "hybrid",
  name: "Hybrid",
  summary: "A Transformer block puts each word in context, and then an LSTM, a GRU and attention each read the result.",
  settings,
  input: tokenInput,
  diagram(s) {
    const branches = [
      ...(s.lstmBranch ? [{ title: "LSTM", detail: `${s.units} units` }] : []),
      ...(s.gruBranch ? [{ title: "GRU", detail: `${s.units} units` }] : []),
      ...(s.attentionBranch ? [{ title: "Attention", detail: "averaged over tokens" }] : []),
    ];
    return [
      ...embeddingStages(s),
      ...(s.transformer ? [[{ title: "Transformer", detail: `${s.heads} heads of ${s.headWidth}` }]] : []),
      branches.length > 0 ? branches : [{ title: "Mean", detail: "over tokens" }],
      ...headStages(s),
    ];
  },
  weights(s, classes) {
    const width = s.embeddingWidth;
    const lstm = { cell: "lstm", units: s.units, directions: 1 } as const;
    const gru = { ...lstm, cell: "gru" } as const;
    const joined = (Number(s.lstmBranch) + Number(s.gruBranch)) * s.units + Number(s.attentionBranch) * width;
    return {
      ...weightsIf(s.transformer, {
        qkv: denseWeights(width, 3 * s.heads * s.headWidth),
        merge: denseWeights(s.heads * s.headWidth, width),
        attentionNorm: normWeights(width),
        expand: denseWeights(width, s.feedForward),
        contract: denseWeights(s.feedForward, width),
        feedNorm: normWeights(width),
      }),
      ...weightsIf(s.lstmBranch, { lstmGates: gateWeights(width, lstm), lstm: recurrentWeights(lstm) }),
      ...weightsIf(s.gruBranch, { gruGates: gateWeights(width, gru), gru: recurrentWeights(gru) }),
      ...headWeights(joined || width, s, classes),
    };
  },
  forward(w, batch, s) {
    const { layout, dropout } = batch;
    const spatialDropout = dropout(s.spatialDropout);
    let x = embed(w.table, batch.ids, { layout, dropout: spatialDropout }); // [N, E]
    if (s.transformer) {
      const qkv = projectTokens(w.table, w.qkv, batch, spatialDropout, x); // [N, 3 · heads · width]
      const attended = attention(qkv, layout, { heads: s.heads, width: s.headWidth });
      x = residualNorm(dense(attended, w.merge, { dropout: dropout(s.blockDropout) }), x, w.attentionNorm);
      const fed = dense(dense(x, w.expand, { relu: true }), w.contract, { dropout: dropout(s.blockDropout) });
      x = residualNorm(fed, x, w.feedNorm); // [N, E]
    }
    const branches = [
      s.lstmBranch && lastStates("lstm", dense(x, w.lstmGates), w.lstm, batch, dropout(s.recurrentDropout)), // [B, H]
      s.gruBranch && lastStates("gru", dense(x, w.gruGates), w.gru, batch, dropout(s.recurrentDropout)), // [B, H]
      s.attentionBranch && pooledAttention(x, layout), // [B, E]
    ].filter((branch) => branch !== false);
    return head(branches.length > 0 ? concat(branches) : meanPool(x, layout), w, batch, s);
  },
});
