/** Reads items until their lengths add up to `size`. `all` gives the whole stream again, from its start. */
export async function peek<Item extends { length: number }>(
  stream: AsyncIterable<Item>,
  size: number,
): Promise<{ head: Item[]; ended: boolean; all: AsyncIterable<Item> }> {
  const iterator = stream[Symbol.asyncIterator]();
  const head: Item[] = [];
  let ended = false;
  for (let seen = 0; seen < size && !ended; ) {
    const next = await iterator.next();
    if (next.done) ended = true;
    else seen += head[head.push(next.value) - 1].length;
  }
  return { head, ended, all: resume(head, iterator) };
}

/** Puts items back in front of a stream that has been started. */
export async function* resume<Item>(head: Item[], rest: AsyncIterator<Item>): AsyncGenerator<Item> {
  try {
    yield* head;
    for (let next = await rest.next(); !next.done; next = await rest.next()) yield next.value;
  } finally {
    await rest.return?.();
  }
}

export async function* slices(
  bytes: Uint8Array,
  size: number,
  onProgress?: (share: number) => void,
): AsyncGenerator<Uint8Array> {
  for (let start = 0; start < bytes.length; start += size) {
    onProgress?.(start / bytes.length);
    yield bytes.subarray(start, start + size);
  }
}

export function concatenate(chunks: Uint8Array[]): Uint8Array {
  if (chunks.length === 1) return chunks[0];
  const bytes = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}
