import type { CarriedOptions } from "../../data/carry-options";
import { InputError } from "../../data/input-error";
import { MAX_BYTES, tooLarge } from "../../data/limits";
import type { Table } from "../../data/table";
import type { DataSummary, Dataset, InputFile, Inspection, ReadOptions } from "../inspect";
import { readBytes } from "../saved/files";

type OnProgress = (share: number) => void;

/** The files as they are, before corrections, and the options that gave that, as JSON. */
interface Reading {
  key: string;
  inspection: Inspection;
}

/** The open files and one reading of them. It keeps their bytes, so that other columns need no second parse. */
export class SessionData {
  private constructor(
    readonly files: InputFile[],
    private readonly reading: Reading,
    private readonly inspection: Inspection,
  ) {}

  static async open(files: File[], options: ReadOptions, onProgress?: OnProgress): Promise<SessionData> {
    return SessionData.read(await inputFilesOf(files), options, onProgress);
  }

  /** Corrections come one click at a time, so they alone never cause a new reading. */
  private static async read(
    files: InputFile[],
    { corrections, ...options }: ReadOptions,
    onProgress?: OnProgress,
    earlier?: Reading,
  ): Promise<SessionData> {
    const { inspectData, withCorrections } = await import("../inspect");
    const key = JSON.stringify(options);
    const inspection = earlier?.key === key ? earlier.inspection : await inspectData(files, options, onProgress);
    return new SessionData(files, { key, inspection }, withCorrections(inspection, corrections));
  }

  get summary(): DataSummary {
    return this.inspection.summary;
  }

  reread(options: ReadOptions, onProgress?: OnProgress): Promise<SessionData> {
    return SessionData.read(this.files, options, onProgress, this.reading);
  }

  /** Adapts `changed.options`, which differ from `current` in their `ParseOptions`, to the tables that they give. */
  async carryOptions(current: ReadOptions, changed: CarriedOptions, onProgress: OnProgress): Promise<CarriedOptions> {
    const [{ carryOptions }, { loadTables }] = await Promise.all([
      import("../../data/carry-options"),
      import("../../data/load-tables"),
    ]);
    const parse = async (options: ReadOptions, report: OnProgress): Promise<Table[]> =>
      (await loadTables(this.files, options, report)).map(({ table }) => table);
    return carryOptions(
      changed,
      this.summary,
      await parse(current, () => {}),
      await parse(changed.options, onProgress),
    );
  }

  dataset(): Dataset {
    if (!this.inspection.dataset) throw new InputError(this.summary.problem ?? undefined);
    return this.inspection.dataset;
  }

  async skippedRowsFile(): Promise<File> {
    const { csvFile, skippedRowsCsv } = await import("../inspect");
    return csvFile([...skippedRowsCsv(this.inspection)], "skipped-rows");
  }
}

export function checkTotalSize(files: File[]): void {
  let size = 0;
  for (const file of files) {
    size += file.size;
    if (size > MAX_BYTES) throw tooLarge(file.name);
  }
}

export async function inputFilesOf(files: File[]): Promise<InputFile[]> {
  checkTotalSize(files);
  return Promise.all(files.map(async (file) => ({ name: file.name, bytes: await bytesOf(file) })));
}

export function bytesOf(file: File): Promise<Uint8Array<ArrayBuffer>> {
  return readBytes(file, file.name);
}
