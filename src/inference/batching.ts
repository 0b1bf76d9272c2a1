import type { BackendName } from "../ops/engine";

/** While a GPU computes one batch, the previous one is read back and the next is tokenised. */
const GPU_BATCHES_IN_FLIGHT = 3;

export interface BatchLimits {
  tokens: number;
  texts: number;
}

export interface BatchingOptions<Item> {
  backend: BackendName;
  countTokens(item: Item): number;
  /** Called at the start of each batch. A text longer than `tokens` is a batch of its own. */
  getLimits(): BatchLimits;
  forward(items: Item[]): Promise<Float32Array>;
}

export interface CompletedBatch<Item> {
  items: Item[];
  /** [items, outputs], flat. */
  outputs: Float32Array;
}

/** Groups consecutive items into batches, consuming `items` at most one item ahead. */
export function* splitIntoBatches<Item>(
  items: Iterable<Item>,
  { countTokens, getLimits }: Pick<BatchingOptions<Item>, "countTokens" | "getLimits">,
): Generator<Item[]> {
  let batch: Item[] = [];
  let tokenCount = 0;
  let limits = getLimits();
  for (const item of items) {
    const itemTokens = countTokens(item);
    if (batch.length > 0 && (batch.length >= limits.texts || tokenCount + itemTokens > limits.tokens)) {
      yield batch;
      [batch, tokenCount, limits] = [[], 0, getLimits()];
    }
    batch.push(item);
    tokenCount += itemTokens;
  }
  if (batch.length > 0) yield batch;
}

/** The batching loop behind every prediction and embedding. Results come in order; leaving the loop cancels the rest. */
export async function* runBatches<Item>(
  items: Iterable<Item>,
  options: BatchingOptions<Item>,
): AsyncGenerator<CompletedBatch<Item>> {
  const maxInFlight = options.backend === "webgpu" ? GPU_BATCHES_IN_FLIGHT : 1;
  const inFlight: Promise<CompletedBatch<Item>>[] = [];
  for (const batch of splitIntoBatches(items, options)) {
    const completion = options.forward(batch).then((outputs) => ({ items: batch, outputs }));
    // After a cancellation or an earlier batch's failure, nothing awaits this promise.
    completion.catch(() => {});
    inFlight.push(completion);
    if (inFlight.length === maxInFlight) yield await inFlight.splice(0, 1)[0];
  }
  for (const completion of inFlight) yield await completion;
}
