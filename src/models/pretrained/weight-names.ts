import type { Family } from "./config";

const BERT = {
  attentionOut: "attention.output.dense",
  attentionNorm: "attention.output.LayerNorm",
  query: "attention.self.query",
  key: "attention.self.key",
  value: "attention.self.value",
  expand: "intermediate.dense",
  contract: "output.dense",
  outputNorm: "output.LayerNorm",
  layers: "encoder.layer",
};

const PARTS: Record<Family, Record<string, string>> = {
  bert: { ...BERT, hidden: "pooler.dense", output: "classifier" },
  roberta: { ...BERT, hidden: "classifier.dense", output: "classifier.out_proj" },
  distilbert: {
    attentionOut: "attention.out_lin",
    attentionNorm: "sa_layer_norm",
    query: "attention.q_lin",
    key: "attention.k_lin",
    value: "attention.v_lin",
    expand: "ffn.lin1",
    contract: "ffn.lin2",
    outputNorm: "output_layer_norm",
    layers: "transformer.layer",
    hidden: "pre_classifier",
    output: "classifier",
  },
};

export const TOKEN_TYPES = "embeddings.token_type_embeddings.weight";

/** What Python's transformers calls one of the weights of `weightShapes`. */
export function hubName(name: string, family: Family): string {
  if (name === "words") return "embeddings.word_embeddings.weight";
  if (name === "positions") return "embeddings.position_embeddings.weight";
  const [owner, part, kind] = name.split(".");
  if (owner === "embeddingNorm") return `embeddings.LayerNorm.${part}`;
  const parts = PARTS[family];
  if (owner === "head") return `${parts[part]}.${kind}`;
  return `${parts.layers}.${owner.slice("layer".length)}.${parts[part]}.${kind}`;
}

/** A stored name without the prefix of a model that has a head, and without TensorFlow's words for a norm. */
export function plainName(stored: string): string {
  return stored
    .replace(/^(bert|roberta|distilbert)\./, "")
    .replace(/\.gamma$/, ".weight")
    .replace(/\.beta$/, ".bias");
}
