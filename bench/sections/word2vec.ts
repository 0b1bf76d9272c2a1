import { execFile } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs, promisify } from "node:util";
import { z } from "zod";
import { nodePlatform } from "../../src/cli/node-platform";
import { Lab } from "../../src/lab/lab";
import { type VectorJob, vectorSettings } from "../../src/models/vectors/settings";
import { trainWord2Vec } from "../../src/models/vectors/word2vec";
import { ChunkCache } from "../../src/text/chunk-cache";
import { readCorpus } from "../../src/text/corpus";
import { textSettings } from "../../src/text/settings";
import { createTokenizer } from "../../src/text/tokenize";
import { type Contenders, interleave } from "../interleave";
import type { Findings } from "../report";
import { type Section, slowRounds } from "../section";
import { median, medianRatio } from "../statistics";

type Settings = VectorJob["settings"];

const LAB = "Node";
const SCRIPT = fileURLToPath(new URL("../time_gensim.py", import.meta.url));
const schema = z.object({ ...vectorSettings, ...textSettings.shape });

async function timeLab(lab: Lab, lines: string[], settings: Settings): Promise<number> {
  const engine = await lab.cpu(1);
  const breathe = async (): Promise<void> => {};
  const started = performance.now();
  const splitter = new ChunkCache((text) => [{ text, start: 0, end: text.length }]);
  const corpus = await readCorpus(lines, splitter, breathe);
  await trainWord2Vec(corpus, { settings, seed: 1, cpu: async () => engine, breathe });
  return (performance.now() - started) / 1000;
}

/** In a process of its own, so that the other sections need no gensim. */
async function timeGensim(path: string, settings: Settings, workers: number): Promise<number> {
  const { python = process.env.PYTHON } = parseArgs({ options: { python: { type: "string" } }, strict: false }).values;
  // Pinned to an old processor's kernel, OpenBLAS would hold gensim back.
  const { OPENBLAS_CORETYPE: _core, ...env } = process.env;
  const options = {
    sg: Number(settings.wordVectors === "skip-gram"),
    vector_size: settings.embeddingWidth,
    window: settings.word2vecWindow,
    min_count: settings.word2vecMinCount,
    negative: settings.word2vecNegatives,
    epochs: settings.word2vecEpochs,
    workers,
  };
  const { stdout } = await promisify(execFile)(String(python), [SCRIPT, path, JSON.stringify(options)], { env });
  return Number(stdout);
}

export const word2vec: Section = {
  title: "Word2Vec, against gensim",
  async run({ stage, budget, short, python }) {
    const notes = [
      "From the same tokens to vectors: 100 dimensions, window 5, 5 negatives, minimum count 2, 5 epochs. The lab " +
        "uses one thread, so that a seed gives one result; gensim does so only with one worker.",
    ];
    const findings: Required<Findings> = { lines: [], details: [], notes };
    const tokenizer = createTokenizer(textSettings.parse({}));
    const lines = short.rows.map(([text]) => tokenizer.words(text).join(" "));
    const path = join(stage.folder, "tokens.txt");
    await writeFile(path, lines.join("\n"));
    const peers = [...new Set(python ? [1, availableParallelism()] : [])].map((workers) => ({
      name: `gensim, workers=${workers}`,
      workers,
    }));
    const lab = new Lab(nodePlatform());
    try {
      for (const wordVectors of ["skip-gram", "cbow"]) {
        const settings = schema.parse({ wordVectors, word2vecEpochs: 5 });
        const contenders: Contenders = { [LAB]: () => timeLab(lab, lines, settings) };
        for (const { name, workers } of peers) contenders[name] = () => timeGensim(path, settings, workers);
        const seconds = await interleave(contenders, slowRounds(budget));
        for (const { name } of peers) {
          const figures = { [LAB]: medianRatio(seconds[name], seconds[LAB]) };
          findings.lines.push({ work: `${wordVectors} on ${short.name}, against ${name}`, figures, unit: "x" });
        }
        for (const side of Object.keys(contenders)) {
          findings.details.push({ model: wordVectors, side, seconds: median(seconds[side]) });
        }
      }
    } finally {
      lab.dispose();
    }
    return findings;
  },
};
