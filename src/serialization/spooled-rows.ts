import type { OutputCell } from "./output-table";

/** Batches of rows that can be read any number of times. They are held in blobs, which a browser moves to disk. */
export class SpooledRows implements AsyncIterable<OutputCell[][]> {
  private readonly blobs: Blob[] = [];

  append(rows: OutputCell[][]): void {
    this.blobs.push(new Blob([JSON.stringify(rows)]));
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<OutputCell[][]> {
    for (const blob of this.blobs) yield JSON.parse(await blob.text());
  }
}
