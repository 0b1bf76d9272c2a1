import { deriveSeed } from "../../data/random";
import type { OutputBatch, RunOptions } from "../../inference/service";
import type { Classifier } from "../../models/architecture";
import { checksumOf } from "../saved/records";

/** A model's outputs on a file, so that a saved report opens without running the model again. */
export interface CachedOutputs {
  /** 32-bit floats, [rows, classes]. */
  outputs: Blob;
  /** For each call of `predictBatches`, a checksum of the model's id, the texts and their outputs. */
  checksums: number[];
}

/** Short enough that progress and Stop stay responsive while long texts are tokenised. */
const REPLAY_BATCH_ROWS = 128;

function computeChecksum(modelId: string, texts: readonly string[], outputs: Float32Array): number {
  return texts.reduce((sum, text) => deriveSeed(sum + text.length, text), deriveSeed(checksumOf(outputs), modelId));
}

/** Records one pass over a file. Calls whose checksums match those of an `earlier` pass are replayed from it. */
export class OutputCache {
  private readonly parts: Blob[] = [];
  private readonly checksums: number[] = [];
  private byteOffset = 0;

  constructor(
    private readonly model: Classifier,
    private readonly modelId: string,
    private readonly earlier?: CachedOutputs,
  ) {}

  getClassifier(): Classifier {
    return { ...this.model, predictBatches: (texts, options) => this.predictBatches(texts, options) };
  }

  getOutputs(): CachedOutputs {
    return { outputs: new Blob(this.parts), checksums: this.checksums };
  }

  private async *predictBatches(texts: readonly string[], options: RunOptions = {}): AsyncGenerator<OutputBatch> {
    const { model } = this;
    const classCount = model.classes.length;
    const cached = await this.readEarlier(texts);
    const outputs = cached ?? new Float32Array(texts.length * classCount);
    if (cached) {
      for (let start = 0; start < texts.length; start += REPLAY_BATCH_ROWS) {
        const end = Math.min(texts.length, start + REPLAY_BATCH_ROWS);
        const readings = options.withReadings ? texts.slice(start, end).map((text) => model.read(text)) : [];
        const batchOutputs = cached.subarray(start * classCount, end * classCount);
        yield { start, end, outputs: batchOutputs, readings, backend: model.getBackend() };
        await options.onProgress?.(end);
      }
    } else {
      for await (const batch of model.predictBatches(texts, options)) {
        outputs.set(batch.outputs, batch.start * classCount);
        yield batch;
      }
    }
    this.parts.push(new Blob([outputs]));
    this.checksums.push(computeChecksum(this.modelId, texts, outputs));
    this.byteOffset += outputs.byteLength;
  }

  private async readEarlier(texts: readonly string[]): Promise<Float32Array<ArrayBuffer> | undefined> {
    const { earlier, byteOffset } = this;
    const byteLength = texts.length * this.model.classes.length * Float32Array.BYTES_PER_ELEMENT;
    const slice = earlier?.outputs.slice(byteOffset, byteOffset + byteLength);
    const bytes = await slice?.arrayBuffer().catch(() => undefined);
    if (bytes?.byteLength !== byteLength) return undefined;
    const outputs = new Float32Array(bytes);
    return computeChecksum(this.modelId, texts, outputs) === earlier?.checksums[this.checksums.length]
      ? outputs
      : undefined;
  }
}
