import { z } from "zod";
import { InputError } from "../../data/input-error";

const share = z.number().min(0).lt(1);

/** The bounds are well beyond any encoder that fits in memory, and keep a stranger's numbers from the kernels. */
export const encoderConfigSchema = z
  .object({
    vocabulary: z.int().min(4).max(2_000_000),
    /** The most tokens in a text, with the start and end marks. */
    positions: z.int().min(4).max(65_536),
    width: z.int().min(1).max(4096),
    layers: z.int().min(1).max(96),
    heads: z.int().min(1).max(64),
    feedForward: z.int().min(1).max(16_384),
    epsilon: z.number().positive().max(1),
    /** "gelu" is the exact one, and "gelu-tanh" its approximation. */
    activation: z.enum(["gelu", "gelu-tanh", "relu"]),
    dropout: share,
    attentionDropout: share,
    /** Of a checkpoint that is already a classifier: first token → `head.hidden` → activation → `head.output`. */
    head: z.object({ activation: z.enum(["tanh", "relu"]), labels: z.array(z.string().max(200)).min(2) }).optional(),
  })
  .refine(({ width, heads }) => width % heads === 0, { path: ["heads"] });

/** One shape for BERT, RoBERTa, XLM-RoBERTa and DistilBERT. */
export type EncoderConfig = z.infer<typeof encoderConfigSchema>;

export type Family = "bert" | "roberta" | "distilbert";

/** A config.json: the encoder, and how its weights lie in the checkpoint. */
export interface HubConfig {
  config: EncoderConfig;
  family: Family;
  /** RoBERTa numbers its positions from after the padding token's id. */
  positionOffset: number;
}

const FAMILIES = new Map<unknown, Family>([
  ["bert", "bert"],
  ["roberta", "roberta"],
  ["xlm-roberta", "roberta"],
  ["camembert", "roberta"],
  ["distilbert", "distilbert"],
]);

const ACTIVATIONS = new Map<unknown, EncoderConfig["activation"]>([
  ["gelu", "gelu"],
  ["gelu_new", "gelu-tanh"],
  ["gelu_fast", "gelu-tanh"],
  ["gelu_pytorch_tanh", "gelu-tanh"],
  ["relu", "relu"],
]);

type Json = Record<string, unknown>;

/** A head that gives one number, or several labels at once, is no classifier in the lab's sense. */
function headOf(json: Json, family: Family): EncoderConfig["head"] {
  const classifies = String(json.architectures).endsWith("ForSequenceClassification");
  if (!classifies || (json.problem_type ?? "single_label_classification") !== "single_label_classification") return;
  const labels = Object.values(json.id2label ?? { 0: "LABEL_0", 1: "LABEL_1" }).map(String);
  if (labels.length < 2 || new Set(labels).size < labels.length) return;
  return { activation: family === "distilbert" ? "relu" : "tanh", labels };
}

/** What a key means when it is left out is as in Python's transformers. */
export function parseHubConfig(name: string, json: Json): HubConfig {
  const family = FAMILIES.get(json.model_type);
  const positionKind = json.position_embedding_type ?? "absolute";
  if (!family || json.is_decoder || positionKind !== "absolute") {
    const variant = json.is_decoder ? " decoder" : family ? ` with ${positionKind} positions` : "";
    throw new InputError(
      `${name} has the architecture "${json.model_type ?? "unnamed"}${variant}", which the lab cannot run: choose a BERT, RoBERTa, XLM-RoBERTa or DistilBERT checkpoint.`,
    );
  }
  const positionOffset = family === "roberta" ? Number(json.pad_token_id ?? 1) + 1 : 0;
  const result = encoderConfigSchema.safeParse({
    vocabulary: json.vocab_size,
    positions: Number(json.max_position_embeddings ?? 512) - positionOffset,
    width: json.hidden_size ?? json.dim,
    layers: json.num_hidden_layers ?? json.n_layers,
    heads: json.num_attention_heads ?? json.n_heads,
    feedForward: json.intermediate_size ?? json.hidden_dim,
    epsilon: json.layer_norm_eps ?? 1e-12,
    activation: ACTIVATIONS.get(json.hidden_act ?? json.activation ?? "gelu"),
    dropout: json.hidden_dropout_prob ?? json.dropout ?? 0.1,
    attentionDropout: json.attention_probs_dropout_prob ?? json.attention_dropout ?? 0.1,
    head: headOf(json, family),
  });
  if (result.success) return { config: result.data, family, positionOffset };
  throw new InputError(
    `The config.json of ${name} gives no "${String(result.error.issues[0].path[0])}" that the lab can run: choose another checkpoint.`,
  );
}
