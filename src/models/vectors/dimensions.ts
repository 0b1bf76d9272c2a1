import { indices, seededRandom, shuffle } from "../../data/random";
import { paced } from "../../text/paced";
import { createTokenizer } from "../../text/tokenize";
import { createAverager } from "./averager";
import type { VectorJob, VectorTable } from "./settings";

const BINS = 8;
/** Plenty for a table of bins by classes. */
const MOST_ROWS = 20_000;

/** In nats, between the labels and the values cut into bins of equal count. Equal values share a bin. */
export function binnedInformation(values: Float32Array, labels: Int32Array, classes: number): number {
  const rows = values.length;
  const sorted = values.slice().sort();
  const edges = Array.from({ length: BINS - 1 }, (_, bin) => sorted[Math.floor(((bin + 1) * rows) / BINS)]);
  const joint = new Float64Array(BINS * classes);
  const inBin = new Float64Array(BINS);
  const inClass = new Float64Array(classes);
  for (let row = 0; row < rows; row++) {
    let bin = 0;
    while (bin < edges.length && values[row] >= edges[bin]) bin++;
    joint[bin * classes + labels[row]]++;
    inBin[bin]++;
    inClass[labels[row]]++;
  }
  return joint.reduce((sum, count, cell) => {
    const expected = (inBin[Math.floor(cell / classes)] * inClass[cell % classes]) / rows;
    return count === 0 ? sum : sum + (count / rows) * Math.log(count / expected);
  }, 0);
}

/** Keeps, in their order, the dimensions whose mean over a training text tells most about its label. */
export async function keepTellingDimensions(
  { train, settings, seed, classWeights, breathe }: VectorJob,
  vocabulary: string[],
  vectors: VectorTable,
): Promise<VectorTable> {
  const { width, table } = vectors;
  const rows = shuffle(indices(train.texts.length), seededRandom(seed, "dimensions")).subarray(0, MOST_ROWS);
  const tokenizer = createTokenizer(settings);
  const { average } = createAverager(vocabulary, vectors);
  const means = new Float32Array(rows.length * width);
  await paced(rows.length, breathe, (i) => {
    const text = train.texts[rows[i]];
    average(tokenizer.words(text), means.subarray(i * width, (i + 1) * width));
    return text.length;
  });
  const labels = rows.map((row) => train.labels[row]);
  const information = new Float64Array(width);
  const column = new Float32Array(rows.length);
  await paced(width, breathe, (dimension) => {
    for (let i = 0; i < rows.length; i++) column[i] = means[i * width + dimension];
    information[dimension] = binnedInformation(column, labels, classWeights.length);
    return rows.length;
  });
  const kept = indices(width)
    .sort((a, b) => information[b] - information[a] || a - b)
    .slice(0, settings.keepDimensions)
    .sort();
  const narrow = new Float32Array(vocabulary.length * kept.length);
  for (let i = 0; i < narrow.length; i++)
    narrow[i] = table[Math.floor(i / kept.length) * width + kept[i % kept.length]];
  return { width: kept.length, table: narrow };
}
