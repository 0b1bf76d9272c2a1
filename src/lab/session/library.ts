import { version } from "../../../package.json";
import { serializeOptions } from "../../basics/serialize-options";
import type { AttachmentKind, DataRef, Item, ItemOf, Listing } from "../../store/browser/items";
import type { Load, Shelf } from "../../store/browser/shelf";
import type { Comparison } from "../compare";
import type { ReadOptions } from "../inspect";
import type { RunRequest } from "../run";
import { damaged, type FileCopies, storedFile } from "../saved/files";
import { seal, unseal } from "../saved/records";
import type { ModelView, Tested } from "./model";
import type { Workbench } from "./workbench";

/** What a comparison needs besides its plan. */
export type Means = Omit<RunRequest, "model" | "settings" | "seed" | "backend" | "testShare" | "split" | "resumeFrom">;

export interface Origin {
  name: string;
  source: string;
  data?: DataRef;
}

/** Files that are not training data, with the page's `state` about them. */
export interface Attachment<State = unknown> extends Omit<FileCopies, "digest"> {
  id: string;
  kind: AttachmentKind;
  description: string;
  modelId?: string;
  state: State;
}

type Fresh<Of = Item> = Of extends Item ? Omit<Of, "savedAt"> : never;

type FileFields = Pick<ItemOf<"data">, "files" | "fileNames" | "bytes">;

function getFileFields({ files, hashes }: Omit<FileCopies, "digest">): FileFields {
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  return { files: hashes, fileNames: files.map(({ name }) => name), bytes };
}

function getFileLoad({ files, hashes }: Omit<FileCopies, "digest">): Load {
  return { files: Object.fromEntries(hashes.map((hash, index) => [hash, files[index]])) };
}

/**
 * Saved work. A `keep` gives the item's id. Unless `anew`, it only brings an item up to date, and gives null for one
 * that has been deleted.
 */
export default class LibraryPart {
  private migration?: Promise<void>;

  constructor(private readonly bench: Workbench) {}

  async list(): Promise<Listing> {
    // Storage that fails is reported by the call below.
    this.migration ??= this.migrateDataSets().catch(() => {});
    await this.migration;
    return (await this.shelf()).list();
  }

  /**
   * Call it before a data set is saved with new options. If the stored options are none of `known`, as when another tab
   * chose them, they move to a copy of the data set.
   */
  async preserveOptions(id: string, known: ReadOptions[]): Promise<void> {
    const shelf = await this.shelf();
    const item = await shelf.item(id);
    if (item?.kind !== "data" || [{}, ...known].map(serializeOptions).includes(serializeOptions(item.options))) return;
    const copy = { ...item, id: `${id}-${item.savedAt}`, name: `${item.name} (earlier set-up)` };
    await shelf.write(copy.id, () => copy);
  }

  keepData(
    copies: Omit<FileCopies, "digest">,
    about: Omit<ItemOf<"data">, "kind" | "savedAt" | keyof FileFields>,
    anew: boolean,
  ): Promise<string | null> {
    const item: Fresh = { ...about, ...getFileFields(copies), kind: "data", labVersion: version };
    return this.keep(item, anew, anew ? getFileLoad(copies) : {});
  }

  keepAttachment(attachment: Attachment, name: string, anew: boolean): Promise<string | null> {
    const { id, kind, description, modelId, state } = attachment;
    const load = { ...(anew && getFileLoad(attachment)), contents: { state: seal(state) } };
    return this.keep({ id, kind, name, description, modelId, ...getFileFields(attachment) }, anew, load);
  }

  /** The run with the id `runId` is removed in the same transaction, so a reload finds exactly one of the two. */
  async keepModel(
    { id, file, classes, report, tested }: Omit<ModelView, "name">,
    origin: Origin & Pick<ItemOf<"model">, "replay">,
    runId?: string,
  ): Promise<string | null> {
    const hash = id.replace("model-", "");
    const macroF1 = report.rows.test > 0 ? report.evaluation.macroF1.value : undefined;
    const scores = { classes, macroF1, seed: report.seed };
    const stored = { id, files: [hash], fileName: file.name, bytes: file.size };
    // A model that comes back as a downloaded file keeps the link to its data.
    const earlier = tested ? undefined : await (await this.shelf()).item(id);
    const item = { ...origin, ...scores, ...stored, kind: "model", ...earlier } as Fresh;
    const contents = tested && { tested: seal(tested) };
    return this.keep(item, true, { files: { [hash]: file }, contents, replaces: runId });
  }

  keepRun(id: string, request: RunRequest, origin: Origin, anew: boolean): Promise<string | null> {
    const item: Fresh = { ...origin, kind: "run", id, files: [], bytes: 0, epochs: 0 };
    return this.keep(item, anew, { contents: { request: seal(request) } });
  }

  keepComparison(
    id: string,
    comparison: Comparison,
    means: Means,
    origin: Origin,
    anew: boolean,
  ): Promise<string | null> {
    const finished = comparison.status === "finished";
    const progress = { done: comparison.rows.filter(({ result }) => result).length, rows: comparison.rows.length };
    const item: Fresh = { ...origin, ...progress, kind: "comparison", id, files: [], bytes: 0, finished };
    // The means may hold large files, which are written once and go when nothing is left to train.
    const rest = finished ? { means: undefined } : anew && { means: seal(means) };
    return this.keep(item, anew, { contents: { comparison: seal(comparison), ...rest } });
  }

  /** Gives nothing if the library does not have it. */
  async data(id: string): Promise<{ item: ItemOf<"data">; files: File[] } | undefined> {
    const shelf = await this.shelf();
    const item = await shelf.item(id);
    if (item?.kind !== "data") return undefined;
    return { item, files: await this.readFiles(item) };
  }

  async attachment(id: string, kind: AttachmentKind): Promise<Attachment> {
    const item = await this.required(id, kind);
    const state = await this.readContent(id, "state");
    if (state === undefined) throw damaged(item.name);
    const { description, modelId, files: hashes } = item;
    return { id, kind, description, modelId, hashes, files: await this.readFiles(item), state };
  }

  /** Undefined if the content is missing or damaged. */
  async readContent(id: string, name: "state" | "labelCheck"): Promise<unknown> {
    return unseal(await (await this.shelf()).content(id, name));
  }

  /** It quotes rows, so it is stored with its data set and deleted with it. */
  async saveLabelCheck(dataId: string, check: unknown): Promise<void> {
    await (await this.shelf()).write(dataId, (item) => item, { contents: { labelCheck: seal(check) } });
  }

  async model(id: string): Promise<{ item: ItemOf<"model">; file: File; tested?: Tested }> {
    const [shelf, item] = [await this.shelf(), await this.required(id, "model")];
    const file = await storedFile(shelf, item.files[0], item.fileName);
    return { item, file, tested: unseal<Tested>(await shelf.content(id, "tested")) };
  }

  async run(id: string): Promise<{ item: ItemOf<"run">; request: RunRequest }> {
    const item = await this.required(id, "run");
    const request = unseal<RunRequest>(await (await this.shelf()).content(id, "request"));
    if (!request) throw damaged(item.name);
    return { item, request };
  }

  async comparison(id: string): Promise<{ item: ItemOf<"comparison">; comparison: Comparison; means: Means }> {
    const [shelf, item] = [await this.shelf(), await this.required(id, "comparison")];
    const comparison = unseal<Comparison>(await shelf.content(id, "comparison"));
    if (!comparison) throw damaged(item.name);
    return { item, comparison, means: unseal<Means>(await shelf.content(id, "means")) ?? {} };
  }

  async exportUnderName(files: File[], name: string): Promise<File> {
    return (await import("../saved/export-files")).exportUnderName(files, name);
  }

  async rename(id: string, name: string): Promise<void> {
    const shelf = await this.shelf();
    await shelf.write(id, (item) => item && { ...item, name });
    shelf.announce();
  }

  /**
   * A data set takes with it its unfinished runs, which could never resume, and any report or test that has its rows.
   * Returns the ids of all removed items.
   */
  async remove(ids: string[]): Promise<string[]> {
    const shelf = await this.shelf();
    const { items } = await shelf.list();
    const dataHashes = (isRemoved: boolean): Set<string> =>
      new Set(items.flatMap(({ id, kind, files }) => (kind === "data" && ids.includes(id) === isRemoved ? files : [])));
    const [removedHashes, remainingHashes] = [dataHashes(true), dataHashes(false)];
    const dependents = items.filter((item) =>
      item.kind === "run"
        ? ids.includes(item.data?.id ?? "")
        : item.files.some((hash) => removedHashes.has(hash) && !remainingHashes.has(hash)),
    );
    const removedIds = [...new Set([...ids, ...dependents.map(({ id }) => id)])];
    await shelf.remove(removedIds);
    for (const id of removedIds) await this.close(id);
    shelf.announce();
    return removedIds;
  }

  async clear(): Promise<void> {
    const shelf = await this.shelf();
    await shelf.clear();
    shelf.announce();
  }

  /** Lets go of a job that is no longer on screen. */
  async close(id: string): Promise<void> {
    (await this.bench.savedWork()).close(id);
  }

  private async migrateDataSets(): Promise<void> {
    const shelf = await this.shelf();
    const { items } = await shelf.list();
    for (const item of items) {
      if (item.kind !== "data" || item.labVersion) continue;
      const { migrateData } = await import("../saved/migrate-data");
      // A damaged data set is reported when it is opened, and must not block the others.
      await migrateData(shelf, item, items).catch(() => {});
    }
  }

  private async keep(item: Fresh, anew: boolean, load: Load): Promise<string | null> {
    const saved = await this.bench.savedWork();
    const isJob = item.kind === "run" || item.kind === "comparison";
    const change = (earlier?: Item): Item | undefined => {
      if (!earlier) return anew ? { ...item, savedAt: Date.now() } : undefined;
      // A job's files are its journal's to list.
      const { files, bytes } = isJob ? earlier : item;
      return { ...item, name: earlier.name, files, bytes, savedAt: Date.now() };
    };
    if (!(await saved.shelf.write(item.id, change, load))) return null;
    saved.shelf.announce();
    if (isJob && anew) await (await saved.journal(item.id)).writeAll();
    return item.id;
  }

  private async readFiles({ fileNames, files }: FileFields): Promise<File[]> {
    const shelf = await this.shelf();
    return Promise.all(fileNames.map((name, index) => storedFile(shelf, files[index], name)));
  }

  private async required<Kind extends Item["kind"]>(id: string, kind: Kind): Promise<ItemOf<Kind>> {
    const item = await (await this.shelf()).item(id);
    if (item?.kind !== kind) throw new Error(`That ${kind} is no longer in the library.`);
    return item as ItemOf<Kind>;
  }

  private async shelf(): Promise<Shelf> {
    return (await this.bench.savedWork()).shelf;
  }
}
