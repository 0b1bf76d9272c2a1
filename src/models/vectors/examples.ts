import { hash } from "../../ops/dropout";
import type { Corpus } from "../../text/corpus";

/** Words commoner than this share of the corpus are skipped now and then. */
const SUBSAMPLING = 1e-3;
const NOISE_POWER = 0.75;
const NOISE_SLOTS_A_WORD = 16;
/** In integers: a few milliseconds of work. */
const BATCH_LENGTH = 2 ** 15;

export interface ExamplePlan {
  cbow: boolean;
  window: number;
  negatives: number;
  epochs: number;
}

/** Each word fills slots in proportion to its count to the power of 3/4, so a random slot is a negative sample. */
function noiseTable(counts: number[]): Int32Array {
  const weights = counts.map((count) => count ** NOISE_POWER);
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const table = new Int32Array(NOISE_SLOTS_A_WORD * counts.length);
  let before = 0;
  weights.forEach((weight, word) => {
    const start = Math.round((before / total) * table.length);
    before += weight;
    table.fill(word, start, Math.round((before / total) * table.length));
  });
  return table;
}

/** Lays examples out as `ops/word2vec` reads them. Its draws hash a counter, which costs far less than a generator. */
class ExampleWriter {
  length = 0;
  readonly buffer: Int32Array;

  constructor(
    private readonly plan: ExamplePlan,
    private readonly noise: Int32Array,
    private counter: number,
  ) {
    this.buffer = new Int32Array(BATCH_LENGTH + 2 * plan.window * (plan.negatives + 3));
  }

  /** In [0, 1). */
  draw(): number {
    this.counter = (this.counter + 1) | 0;
    return (hash(this.counter) >>> 2) / 2 ** 30;
  }

  /** The examples in which the word at `centre` is predicted from its neighbours: all at once, or one at a time. */
  write(text: number[], centre: number): void {
    const { buffer, plan } = this;
    const reach = 1 + Math.floor(this.draw() * plan.window);
    const from = Math.max(0, centre - reach);
    const to = Math.min(text.length, centre + reach + 1);
    if (to - from === 1) return;
    if (plan.cbow) buffer[this.length++] = to - from - 1;
    for (let i = from; i < to; i++) {
      if (i === centre) continue;
      if (!plan.cbow) buffer[this.length++] = 1;
      buffer[this.length++] = text[i];
      if (!plan.cbow) this.writeTargets(text[centre]);
    }
    if (plan.cbow) this.writeTargets(text[centre]);
  }

  private writeTargets(word: number): void {
    const { buffer, noise } = this;
    buffer[this.length++] = word;
    for (let i = 0; i < this.plan.negatives; i++) buffer[this.length++] = noise[(this.draw() * noise.length) | 0];
  }
}

/** All epochs' examples. `progress` is the share of the work before a batch, which the next batch overwrites. */
export function* exampleBatches(
  { ids, offsets, counts }: Pick<Corpus, "ids" | "offsets"> & { counts: number[] },
  plan: ExamplePlan,
  seed: number,
): Iterable<{ examples: Int32Array; progress: number }> {
  const common = SUBSAMPLING * ids.length;
  const keepShares = Float32Array.from(counts, (count) => Math.sqrt(common / count) + common / count);
  const writer = new ExampleWriter(plan, noiseTable(counts), seed);
  let progress = 0;
  for (let epoch = 0; epoch < plan.epochs; epoch++) {
    for (let row = 1; row < offsets.length; row++) {
      const text: number[] = [];
      for (let i = offsets[row - 1]; i < offsets[row]; i++) if (writer.draw() < keepShares[ids[i]]) text.push(ids[i]);
      for (let centre = 0; centre < text.length; centre++) {
        writer.write(text, centre);
        if (writer.length < BATCH_LENGTH) continue;
        yield { examples: writer.buffer.subarray(0, writer.length), progress };
        writer.length = 0;
        progress = (epoch + offsets[row] / ids.length) / plan.epochs;
      }
    }
  }
  yield { examples: writer.buffer.subarray(0, writer.length), progress };
}
