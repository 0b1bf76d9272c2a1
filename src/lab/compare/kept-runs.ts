import { openModel, saveModel } from "../model-file";
import type { Run } from "../run";

/** Rows' models as their saved files. A browser keeps a blob outside the worker's memory, and on disk if need be. */
export class KeptRuns {
  private readonly runs = new Map<number, { file: Blob } & Pick<Run, "split" | "test">>();

  keep(row: number, { model, report, split, test }: Run): void {
    this.runs.set(row, { file: new Blob([saveModel(model, report)]), split, test });
  }

  async open(row: number): Promise<Run> {
    const kept = this.runs.get(row);
    if (!kept) throw new Error("This row has no model: choose one that finished on the test rows.");
    return { ...openModel(new Uint8Array(await kept.file.arrayBuffer())), split: kept.split, test: kept.test };
  }
}
