import type { Classifier } from "../architecture";

const backend = { name: "cpu", detail: "1 thread", reason: "It is a stub." } as const;
const BATCH_TEXTS = 8;

/** A `Classifier` made of synchronous `predict(texts)` and `read(text)` functions. */
export function createStubClassifier({ classes, predict, read }): Classifier {
  async function* predictBatches(texts, { withReadings = false, onProgress = undefined } = {}) {
    const size = onProgress ? BATCH_TEXTS : texts.length;
    for (let start = 0; start < texts.length; start += size) {
      const batch = texts.slice(start, start + size);
      const end = start + batch.length;
      yield { start, end, outputs: predict(batch), readings: withReadings ? batch.map(read) : [], backend };
      await onProgress?.(end);
    }
  }
  return {
    classes,
    async predict(texts, options) {
      const probabilities = new Float32Array(texts.length * classes.length);
      for await (const batch of predictBatches(texts, options))
        probabilities.set(batch.outputs, batch.start * classes.length);
      return probabilities;
    },
    predictBatches,
    read,
    getBackend: () => backend,
    dispose() {},
  };
}
