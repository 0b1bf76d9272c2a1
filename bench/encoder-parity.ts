// Compares the lab's encoder, on the CPU, with Python's transformers in float64. After `npm run build`:
//   npx tsx bench/encoder-parity.ts PYTHON CHECKPOINT_FOLDER...
// It ends with status 1 if the hidden states, the loss or any weight's gradient is off by 1e-3 or more.
import { execFileSync } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { nodePlatform } from "../src/cli/node-platform";
import { nodeShelf } from "../src/cli/node-shelf";
import { ENCODERS } from "../src/models/encoder";
import { Forward } from "../src/models/encoder/forward";
import { passOf } from "../src/models/encoder/pass";
import { type Arrays, arraysOf, bodyShapes, upload } from "../src/models/encoder/weights";
import type { Checkpoint } from "../src/models/pretrained/checkpoint";
import { checkpointLoader } from "../src/models/pretrained/shelf";
import { startCpu } from "../src/ops/cpu";

const TOLERANCE = 1e-3;
const MAX_TOKENS = 512;
/** The last is cut at the limit, and makes a base-sized encoder take its step in two passes. */
const TEXTS = [
  "@united thanks for NOTHING: 3 hours late, and my bag's in Denver 😡 #fail",
  "",
  "The crew at the café in Zürich couldn't have been kinder. I had feared the worst, after all that I had read, and I was wrong on each count!",
  Array.from({ length: 70 }, (_, day) => `On day ${day} it ${day % 3 ? "rained" : "was fine"} again.`).join(" "),
];
const LABELS = [0, 1, 2, 1];
/** After one step, Adam's running mean is this share of the clipped gradient. */
const FIRST_MEAN = 0.1;

const engine = await startCpu(nodePlatform(), 1);
const load = (folder: string): Promise<Checkpoint> => checkpointLoader(nodeShelf())(folder);

function hiddenStates(checkpoint: Checkpoint): Float32Array {
  const { config, tokenizer } = checkpoint;
  const arrays = arraysOf(checkpoint, bodyShapes(config));
  return engine.run(() => {
    const pass = passOf(TEXTS.map((text) => tokenizer.encode(text, MAX_TOKENS)));
    const forward = new Forward(config, upload(arrays, bodyShapes(config)), pass);
    return forward.encode(forward.lookUp(arrays.words)).dataSync<"float32">();
  });
}

/** One step of the real learner, without dropout. */
async function firstStep(checkpoint: Checkpoint): Promise<{ head: Float32Array; loss: number; means: Arrays }> {
  const [encoder] = ENCODERS;
  const learner = await encoder.createLearner({
    settings: encoder.settings.parse({ maxTokens: MAX_TOKENS }),
    seed: 1,
    train: { texts: TEXTS, labels: Int32Array.from(LABELS) },
    validationTexts: [],
    classWeights: Float32Array.of(1, 1, 1),
    engine: async () => engine,
    cpu: async () => engine,
    loadWordVectors: () => Promise.reject(new Error("An encoder has its own word vectors.")),
    loadCheckpoint: async () => ({ ...checkpoint, config: { ...checkpoint.config, dropout: 0, attentionDropout: 0 } }),
    breathe: async () => {},
  });
  const head = (await learner.snapshot()).arrays["head.output"];
  const rows = Array.from(learner.epoch()).reduce((sum, count) => sum + count);
  const loss = (await learner.takeTally()).loss / rows;
  const means = (await learner.save?.())?.arrays ?? {};
  learner.dispose();
  return { head, loss, means };
}

/** The largest difference, and the largest expected value. */
function compare(actual: ArrayLike<number>, expected: ArrayLike<number>, factor = 1): [number, number] {
  if (actual.length !== expected.length) throw new Error(`${actual.length} numbers, not ${expected.length}.`);
  let [gap, largest] = [0, 0];
  for (let i = 0; i < expected.length; i++) {
    gap = Math.max(gap, Math.abs(actual[i] * factor - expected[i]));
    largest = Math.max(largest, Math.abs(expected[i]));
  }
  return [gap, largest];
}

async function check(python: string, source: string, folder: string): Promise<boolean> {
  const checkpoint = await load(source);
  const { config, tokenizer } = checkpoint;
  const { head, loss, means } = await firstStep(checkpoint);
  const request = { texts: TEXTS, labels: LABELS, maxTokens: MAX_TOKENS, head: Array.from(head) };
  await writeFile(join(folder, "request.json"), JSON.stringify(request));
  execFileSync(python, [fileURLToPath(new URL("encoder_reference.py", import.meta.url)), source, folder]);
  const reference = JSON.parse(await readFile(join(folder, "reference.json"), "utf8"));
  const { words, ...body } = arraysOf(await load(folder), bodyShapes(config));
  // The learner holds the rows of the table that its texts use, in the order in which it meets them.
  const used = new Set(TEXTS.flatMap((text) => [...tokenizer.encode(text, MAX_TOKENS)]));
  const usedRows = [...used].flatMap((id) => [...words.subarray(id * config.width, (id + 1) * config.width)]);
  const gradients = Object.entries({ ...body, words: usedRows, "head.output": reference.head }).map(
    ([name, values]) => {
      const [gap, largest] = compare(means[`${name}.mean`], values, 1 / FIRST_MEAN);
      return gap / largest;
    },
  );
  const gaps = {
    "hidden states": compare(hiddenStates(checkpoint), reference.states)[0],
    loss: Math.abs(loss - reference.loss),
    [`the worst of ${gradients.length} gradients, against its largest element`]: Math.max(...gradients),
  };
  console.log(source);
  for (const [what, gap] of Object.entries(gaps)) console.log(`  ${what}: ${gap.toExponential(1)}`);
  return Object.values(gaps).every((gap) => gap < TOLERANCE);
}

const [python, ...sources] = process.argv.slice(2);
if (sources.length === 0) throw new Error("Give a Python, and then the folders of the checkpoints.");
for (const source of sources) {
  const folder = await mkdtemp(join(tmpdir(), "encoder-parity-"));
  const agrees = await check(python, source, folder).finally(() => rm(folder, { recursive: true }));
  if (!agrees) process.exitCode = 1;
}
engine.dispose();
