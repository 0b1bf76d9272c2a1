import { InputError } from "../../data/input-error";
import { type Checkpoint, type Tokenizer, weightShapes } from "./checkpoint";
import { type HubConfig, parseHubConfig } from "./config";
import { type CheckpointFiles, CONFIG, neededFiles, readJson, weightFiles } from "./files";
import { openSafetensors, type StoredTensor } from "./safetensors";
import { createTokenizer } from "./tokenizer";
import { byteLevelJson, wordPieceJson } from "./tokenizer-files";
import { hubName, plainName, TOKEN_TYPES } from "./weight-names";

async function tokenizerJson(name: string, files: CheckpointFiles): Promise<unknown> {
  if (files["tokenizer.json"]) return readJson(name, files, "tokenizer.json");
  const options = files["tokenizer_config.json"] ? await readJson(name, files, "tokenizer_config.json") : {};
  // Others, such as BERTweet's and the Japanese BERT's, keep a vocab.txt too but cut words in their own way.
  if (!/^(Bert|DistilBert|Roberta)Tokenizer(Fast)?$/.test(String(options.tokenizer_class ?? "BertTokenizer"))) return;
  if (files["vocab.txt"]) return wordPieceJson(await files["vocab.txt"].text(), options);
  const vocab = (await readJson(name, files, "vocab.json")) as Record<string, number>;
  return byteLevelJson(vocab, await files["merges.txt"].text(), options);
}

async function readTokenizer(name: string, files: CheckpointFiles, vocabulary: number): Promise<Tokenizer> {
  const json = await tokenizerJson(name, files);
  try {
    return createTokenizer(json, vocabulary);
  } catch (cause) {
    throw new InputError(
      `The tokenizer of ${name} is not a WordPiece, byte-level BPE or Unigram tokenizer that fits its encoder: choose another checkpoint.`,
      { cause },
    );
  }
}

async function readWeights(
  name: string,
  files: CheckpointFiles,
  { config, family, positionOffset }: HubConfig,
): Promise<Checkpoint["weights"]> {
  const stored = new Map<string, StoredTensor>();
  for (const file of weightFiles(Object.keys(files))) {
    for (const [key, tensor] of await openSafetensors(name, files[file])) stored.set(plainName(key), tensor);
  }
  function find(key: string, shape: number[]): StoredTensor {
    const tensor = stored.get(key);
    if (!tensor) throw new InputError(`${name} lacks the weight ${key}: choose a complete checkpoint.`);
    if (String(tensor.shape) === String(shape)) return tensor;
    throw new InputError(
      `In ${name}, ${key} is ${tensor.shape.join(" × ")} where ${CONFIG} says ${shape.join(" × ")}: use the files of one checkpoint.`,
    );
  }

  const { width } = config;
  const shapes = { ...weightShapes(config), positions: [config.positions + positionOffset, width] };
  const tensors = Object.entries(shapes).map(([key, shape]) => [key, find(hubName(key, family), shape)] as const);
  const weights: Checkpoint["weights"] = {};
  for (const [key, tensor] of tensors) weights[key] = await tensor.read();

  weights.positions = weights.positions.slice(positionOffset * width);
  if (family !== "distilbert") {
    const types = await find(TOKEN_TYPES, [stored.get(TOKEN_TYPES)?.shape[0] || 1, width]).read();
    weights.positions = weights.positions.map((value, i) => value + types[i % width]);
  }
  return weights;
}

/** `name` is for messages. Every fault in the files is an `InputError`. */
export async function readCheckpoint(name: string, files: CheckpointFiles): Promise<Checkpoint> {
  neededFiles(name, Object.keys(files));
  const hub = parseHubConfig(name, await readJson(name, files, CONFIG));
  const tokenizer = await readTokenizer(name, files, hub.config.vocabulary);
  return { config: hub.config, tokenizer, weights: await readWeights(name, files, hub) };
}
