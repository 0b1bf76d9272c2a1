import { UnusableSavepoint } from "../../models/saved-state";
import type { Item } from "../../store/browser/items";
import type { Shelf } from "../../store/browser/shelf";
import type { OnSavepoint, Run, RunEvent, Savepoint } from "../run";
import { hashFile } from "./files";
import { withArrays, withBlobs } from "./large-arrays";
import { bytesIn, seal, unseal } from "./records";

/** A finished run of a comparison. `file` is the hash of its model's file, if that is kept. */
export interface FinishedRun extends Omit<Run, "model"> {
  file?: string;
}

export type Resumable = (resumeFrom?: Savepoint, onSavepoint?: OnSavepoint) => Promise<Run>;

const SAVEPOINT = "savepoint";
const STARTED_AGAIN = "Its saved progress could not be used, so it started again from the beginning.";

/**
 * How far a training or a comparison has come. It is written to the job's item in the library while the work goes on,
 * and never waited for. With no such item, as when storage is denied, it stays in memory.
 */
export class Journal {
  /** Told of a write that failed. */
  onTrouble: (message: string) => void = () => {};
  private readonly runs = new Map<string, FinishedRun>();
  private readonly files = new Map<string, Blob>();
  private latest?: { place: string; savepoint: Savepoint };
  private savepointIsDamaged = false;
  private readonly unwritten = new Set<string>();
  private writing = Promise.resolve();

  private constructor(
    private readonly shelf: Shelf,
    private readonly id: string,
  ) {}

  /** What cannot be read is trained again. */
  static async open(shelf: Shelf, id: string): Promise<Journal> {
    const journal = new Journal(shelf, id);
    const { [SAVEPOINT]: latest, ...contents } = await shelf.contentsOf(id).catch((): Record<string, unknown> => ({}));
    journal.latest = unseal(await withArrays(latest));
    journal.savepointIsDamaged = latest !== undefined && !journal.latest;
    for (const [name, record] of Object.entries(contents)) {
      const run = name.startsWith("run ") && unseal<FinishedRun>(record);
      if (run) journal.runs.set(name, run);
    }
    return journal;
  }

  /** Trains one run, from its savepoint if it has one. */
  async train(place: string, train: Resumable, onEvent: (event: RunEvent) => void): Promise<Run> {
    const resumeFrom = this.latest?.place === place ? this.latest.savepoint : undefined;
    const onSavepoint: OnSavepoint = (savepoint) => {
      this.latest = { place, savepoint };
      this.note(SAVEPOINT);
    };
    const startAgain = (): Promise<Run> => {
      this.savepointIsDamaged = false;
      onEvent({ type: "notice", message: STARTED_AGAIN });
      return train(undefined, onSavepoint);
    };
    if (this.savepointIsDamaged) return startAgain();
    // Starting again overwrites the savepoint, so a failure that may pass, such as a lack of memory, must not.
    return train(resumeFrom, onSavepoint).catch((error) =>
      error instanceof UnusableSavepoint ? startAgain() : Promise.reject(error),
    );
  }

  finished(place: string): FinishedRun | undefined {
    return this.runs.get(`run ${place}`);
  }

  async finish(place: string, { model: _model, ...run }: Run, modelFile?: Blob): Promise<void> {
    const file = modelFile && (await hashFile(modelFile));
    if (file) this.files.set(file, modelFile);
    this.runs.set(`run ${place}`, { ...run, file });
    this.latest = undefined;
    this.note(`run ${place}`, SAVEPOINT);
  }

  async file(hash: string): Promise<Blob | undefined> {
    return this.files.get(hash) ?? this.shelf.file(hash);
  }

  /** For an item that is new in the library. */
  writeAll(): Promise<void> {
    for (const name of [...this.runs.keys(), SAVEPOINT]) this.unwritten.add(name);
    return this.flush();
  }

  private note(...names: string[]): void {
    for (const name of names) this.unwritten.add(name);
    this.flush().catch((error) => this.onTrouble(error.message));
  }

  /** One write at a time. Of the savepoints that come in the meantime, only the newest is written. */
  private flush(): Promise<void> {
    const written = this.writing.then(() => (this.unwritten.size > 0 ? this.write() : undefined));
    this.writing = written.catch(() => {});
    return written;
  }

  private async write(): Promise<void> {
    const names = [...this.unwritten];
    this.unwritten.clear();
    const { latest } = this;
    const savepoint = names.includes(SAVEPOINT) && latest ? await withBlobs(seal(latest)) : undefined;
    const record = (name: string): unknown => (name === SAVEPOINT ? savepoint : seal(this.runs.get(name)));
    const contents = Object.fromEntries(names.map((name) => [name, record(name)]));
    const hashes = names.map((name) => this.runs.get(name)?.file);
    const files = Object.fromEntries([...this.files].filter(([hash]) => hashes.includes(hash)));
    const change = (item?: Item): Item | undefined => {
      if (item?.kind === "run") return { ...item, bytes: bytesIn(latest), epochs: latest?.savepoint.fit?.epochs ?? 0 };
      const added = Object.keys(files).filter((hash) => !item?.files.includes(hash));
      const bytes = bytesIn(added.map((hash) => files[hash]));
      return item && { ...item, files: [...item.files, ...added], bytes: item.bytes + bytes };
    };
    await this.shelf.write(this.id, change, { contents, files }).catch((error) => {
      for (const name of names) this.unwritten.add(name);
      throw error;
    });
  }
}
