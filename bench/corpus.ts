import { createWriteStream, existsSync } from "node:fs";
import { mkdtemp, readFile, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import Papa from "papaparse";
import { seededRandom, shuffle } from "../src/data/random";
import { splitDataset } from "../src/data/split";
import { type InputFile, openData, type Role } from "../src/lab/inspect";

type Pair = [text: string, label: string];

/** A data set as two plain text,label files, so that every side reads the very same rows. */
export interface Corpus {
  name: string;
  train: string;
  test: string;
  /** The training file's. */
  rows: Pair[];
}

const HEADER = "text,label\n";
const BLOCK_ROWS = 10_000;

function csv(rows: Pair[]): string {
  return `${Papa.unparse(rows, { newline: "\n" })}\n`;
}

/** NAME.train.csv is tested on NAME.test.csv where that exists; any other file is split as the lab splits it. */
export async function prepareCorpus(path: string, folder: string): Promise<Corpus> {
  const read = async (name: string, role: Role): Promise<InputFile> => ({ name, bytes: await readFile(name), role });
  const testPath = path.replace(/\.train\.csv$/, ".test.csv");
  const files = [await read(path, "train")];
  if (testPath !== path && existsSync(testPath)) files.push(await read(testPath, "test"));
  const { dataset } = await openData(files);
  const split = splitDataset(dataset, { seed: 1 });
  const labels = [...dataset.classes, ...dataset.unseenClasses];
  const pairs = (rows: Iterable<number>): Pair[] =>
    Array.from(rows, (row) => [dataset.texts[row], labels[dataset.labels[row]]]);
  // Shuffled, the first rows are a fair sample of a sorted file.
  const rows = shuffle(pairs([...split.train, ...split.validation]), seededRandom(1, "corpus"));
  const own = await mkdtemp(join(folder, "corpus-"));
  const corpus = {
    name: basename(path).split(".")[0],
    train: join(own, "train.csv"),
    test: join(own, "test.csv"),
    rows,
  };
  await writeFile(corpus.train, HEADER + csv(rows));
  await writeFile(corpus.test, HEADER + csv(pairs(split.test)));
  return corpus;
}

/**
 * A file of any number of different texts. Each is one of the corpus's with two words swapped for others, and every
 * third gains a made-up word, so that the vocabulary keeps growing as a real one does and no cache can hold it.
 */
export async function variedFile({ rows, train }: Corpus, count: number): Promise<string> {
  const path = join(dirname(train), `varied-${count}.csv`);
  const random = seededRandom(1, "varied");
  const below = (limit: number): number => Math.floor(random() * limit);
  const texts = rows.map(([text]) => text.split(" "));
  const pool = texts.flat();
  const vary = (row: number): Pair => {
    const words = [...texts[row % rows.length]];
    for (let swap = 0; swap < 2; swap++) words[below(words.length)] = pool[below(pool.length)];
    if (row % 3 === 0) words.push(String.fromCharCode(...Array.from({ length: 7 }, () => 97 + below(26))));
    return [words.join(" "), rows[row % rows.length][1]];
  };
  await pipeline(function* () {
    yield HEADER;
    for (let from = 0; from < count; from += BLOCK_ROWS) {
      yield csv(Array.from({ length: Math.min(BLOCK_ROWS, count - from) }, (_, i) => vary(from + i)));
    }
  }, createWriteStream(path));
  return path;
}
