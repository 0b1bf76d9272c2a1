import { seededRandom } from "../../../data/random";
import { type Checkpoint, sizeOf, weightShapes } from "../checkpoint";
import { parseHubConfig } from "../config";
import type { CheckpointFiles } from "../files";
import { readCheckpoint } from "../read";
import { hubName, TOKEN_TYPES } from "../weight-names";

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz0123456789"];
const WORDS = `the a it is was and not very this i good great love fine nice happy best bad awful hate poor sad worst
  film food phone service flight day`.split(/\s+/);
export const TINY_PIECES = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ...".,!?'"].concat([
  ...new Set([...WORDS, ...LETTERS, ...LETTERS.map((letter) => `##${letter}`), "##ing", "##ed"]),
]);

export interface TinyOptions {
  seed?: number;
  /** Makes it a classifier already. */
  labels?: string[];
  /** Keys of config.json to set. */
  config?: Record<string, unknown>;
}

export type Tensors = Record<string, { shape: number[]; data: ArrayBufferView; dtype?: string }>;

export function writeSafetensors(tensors: Tensors): Blob {
  let at = 0;
  const entries = Object.entries(tensors).map(([name, { shape, data, dtype = "F32" }]) => {
    at += data.byteLength;
    return [name, { dtype, shape, data_offsets: [at - data.byteLength, at] }];
  });
  const header = new TextEncoder().encode(JSON.stringify(Object.fromEntries(entries)));
  const parts = Object.values(tensors).map(({ data }) => data as BlobPart);
  return new Blob([BigUint64Array.of(BigInt(header.length)), header, ...parts]);
}

function tinyConfig({ labels, config }: TinyOptions) {
  return {
    model_type: "bert",
    architectures: [labels ? "BertForSequenceClassification" : "BertModel"],
    id2label: labels && { ...labels },
    vocab_size: TINY_PIECES.length,
    max_position_embeddings: 64,
    hidden_size: 24,
    num_hidden_layers: 3,
    num_attention_heads: 2,
    intermediate_size: 40,
    ...config,
  };
}

/** Seeded random weights, under the names that Python gives them. */
export function tinyTensors(options: TinyOptions = {}): Tensors {
  const random = seededRandom(options.seed ?? 1, "tiny checkpoint");
  const { config, family, positionOffset } = parseHubConfig("tiny", tinyConfig(options));
  const shapes = { ...weightShapes(config), positions: [config.positions + positionOffset, config.width] };
  const named = Object.entries(shapes).map(([name, shape]) => [hubName(name, family), shape] as const);
  return Object.fromEntries(
    [...named, [TOKEN_TYPES, [2, config.width]] as const].map(([name, shape]) => {
      const centre = /norm\.weight$/i.test(name) ? 1 : 0;
      const spread = name.includes("word_embeddings") ? 2 : 0.4;
      const data = Float32Array.from({ length: sizeOf([...shape]) }, () => centre + spread * (random() - 0.5));
      return [name, { shape: [...shape], data }];
    }),
  );
}

/** A BERT of 3 layers, 24 wide, as the files of a checkpoint's folder. */
export function tinyFiles(options: TinyOptions = {}): CheckpointFiles {
  return {
    "config.json": new Blob([JSON.stringify(tinyConfig(options))]),
    "vocab.txt": new Blob([TINY_PIECES.join("\n")]),
    "model.safetensors": writeSafetensors(tinyTensors(options)),
  };
}

export function tinyCheckpoint(options: TinyOptions = {}): Promise<Checkpoint> {
  return readCheckpoint("tiny", tinyFiles(options));
}
