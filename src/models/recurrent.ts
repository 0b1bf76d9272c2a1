import type { Architecture } from "./architecture";
import { defineNetwork } from "./network/define";
import { head, headSettings, headStages, headWeights } from "./network/head";
import { gateWeights, lastStates, projectTokens, type Recurrence, recurrentWeights } from "./network/layers";
import { networkSettings } from "./network/network";
import { embeddingStages, tokenInput, tokenSettings } from "./network/token-input";
import { recurrentUnits } from "./settings";

const settings = networkSettings({ batchSize: 64 }, { units: recurrentUnits, ...headSettings(32), ...tokenSettings });

/** Embedding, spatial dropout, one recurrent layer's last state, head. */
function recurrent(id: string, name: string, layer: Omit<Recurrence, "units">, summary: string): Architecture {
  return defineNetwork({
    id,
    name,
    summary,
    settings,
    input: tokenInput,
    diagram: (s) => [
      ...embeddingStages(s),
      (layer.directions === 2 ? ["LSTM →", "LSTM ←"] : [name]).map((title) => ({ title, detail: `${s.units} units` })),
      ...headStages(s),
    ],
    weights: (s, classes) => ({
      gates: gateWeights(s.embeddingWidth, { ...layer, units: s.units }),
      recurrent: recurrentWeights({ ...layer, units: s.units }),
      ...headWeights(layer.directions * s.units, s, classes),
    }),
    forward(w, batch, s) {
      const gates = projectTokens(w.table, w.gates, batch, batch.dropout(s.spatialDropout)); // [N, D·G·H]
      return head(lastStates(layer.cell, gates, w.recurrent, batch), w, batch, s);
    },
  });
}

export const rnn = recurrent(
  "rnn",
  "RNN",
  { cell: "rnn", directions: 1 },
  "Reads word by word with the simplest of memories: quick, but it forgets how a long text began.",
);

export const lstm = recurrent(
  "lstm",
  "LSTM",
  { cell: "lstm", directions: 1 },
  "Reads word by word, with gates that decide what to remember and what to forget.",
);

export const gru = recurrent(
  "gru",
  "GRU",
  { cell: "gru", directions: 1 },
  "Reads word by word like an LSTM, with fewer gates and a quarter fewer weights to learn.",
);

export const bilstm = recurrent(
  "bilstm",
  "BiLSTM",
  { cell: "lstm", directions: 2 },
  "Two LSTMs read the text, one from each end, so neither its start nor its end fades.",
);
