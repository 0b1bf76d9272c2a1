import { concat } from "../ops/concat";
import { STRUCTURAL_FEATURES } from "../text/structure";
import { defineNetwork } from "./network/define";
import { head, headSettings, headStages, headWeights } from "./network/head";
import { gateWeights, lastStates, projectTokens, recurrentWeights } from "./network/layers";
import { networkSettings, partSetting } from "./network/network";
import { withStructure } from "./network/structure-input";
import { embeddingStages, tokenInput, tokenSettings } from "./network/token-input";
import { recurrentUnits } from "./settings";

const BILSTM = { cell: "lstm", directions: 2 } as const;

/** HCSE-Net: a BiLSTM's reading of the words, joined to counts taken from the raw text. */
export const fusion = defineNetwork({
  id: "fusion",
  name: "Fusion",
  summary: "A BiLSTM that is also told how the text looks: its emoji, hashtags, capitals and exclamation marks.",
  settings: networkSettings(
    { batchSize: 64 },
    {
      units: recurrentUnits,
      structure: partSetting(
        "Structural features",
        "Tells the network the raw text's counts of emoji, hashtags and the like.",
      ),
      ...headSettings(64),
      ...tokenSettings,
    },
  ),
  input: withStructure(tokenInput),
  diagram: (s) => [
    ...embeddingStages(s),
    [
      { title: "BiLSTM", detail: `${s.units} units each way` },
      ...(s.structure
        ? [{ title: "Structure", detail: `${STRUCTURAL_FEATURES.length} counts from the raw text` }]
        : []),
    ],
    ...headStages(s),
  ],
  weights: (s, classes) => ({
    gates: gateWeights(s.embeddingWidth, { ...BILSTM, units: s.units }),
    recurrent: recurrentWeights({ ...BILSTM, units: s.units }),
    ...headWeights(2 * s.units + (s.structure ? STRUCTURAL_FEATURES.length : 0), s, classes),
  }),
  forward(w, batch, s) {
    const gates = projectTokens(w.table, w.gates, batch, batch.dropout(s.spatialDropout)); // [N, 8H]
    const reading = lastStates("lstm", gates, w.recurrent, batch); // [B, 2H]
    return head(s.structure ? concat([reading, batch.features]) : reading, w, batch, s);
  },
});
