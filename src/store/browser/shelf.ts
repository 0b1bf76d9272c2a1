import { Dexie, type Table } from "dexie";
import { type Item, itemSchema, type Listing } from "./items";

/** The database, and the channel on which each change to its list is announced to every tab. */
export const LIBRARY_NAME = "sentiment-lab";

/** What lies beside an item. A content that is undefined is removed. */
export interface Load {
  contents?: Record<string, unknown>;
  /** By SHA-256, so that equal files are stored once. */
  files?: Record<string, Blob>;
  /** The id of an item with no files, which the same transaction removes. */
  replaces?: string;
}

const FULL = "This browser has no room left for the lab: delete something in the library, or free some disk space.";
const DENIED =
  "This browser does not let the lab store anything: allow site data for this page, or leave private mode.";

function explained(error: Error & { inner?: Error }): never {
  const names = [error.name, error.inner?.name];
  if (names.includes("QuotaExceededError")) throw new Error(FULL);
  if (names.some((name) => /Security|MissingAPI|OpenFailed|DatabaseClosed/.test(name ?? ""))) throw new Error(DENIED);
  throw new Error(`The browser’s storage failed (${(error.inner ?? error).message}).`);
}

/** Saved work in IndexedDB. Each change is one transaction, so an item is there whole or not at all. */
export class Shelf {
  private readonly database = new Dexie(LIBRARY_NAME, { cache: "disabled" });
  private readonly news = new BroadcastChannel(LIBRARY_NAME);
  private readonly items: Table<Item, string>;
  private readonly contents: Table<{ item: string; name: string; value: unknown }, [string, string]>;
  private readonly files: Table<Blob, string>;

  constructor() {
    // A new layout is one more `version`, with an `upgrade` that rewrites the records. This line then stays as it is.
    this.database.version(1).stores({ items: "id, *files", contents: "[item+name], item", files: "" });
    this.items = this.database.table("items");
    this.contents = this.database.table("contents");
    this.files = this.database.table("files");
  }

  async list(): Promise<Listing> {
    const listing: Listing = { items: [], unreadable: [] };
    for (const record of await this.transact("r", () => this.items.toArray())) {
      const { data } = itemSchema.safeParse(record);
      if (data) listing.items.push(data);
      else listing.unreadable.push(record.id);
    }
    listing.items.sort((a, b) => b.savedAt - a.savedAt);
    return listing;
  }

  async item(id: string): Promise<Item | undefined> {
    return itemSchema.safeParse(await this.transact("r", () => this.items.get(id))).data;
  }

  async contentsOf(item: string): Promise<Record<string, unknown>> {
    const records = await this.transact("r", () => this.contents.where({ item }).toArray());
    return Object.fromEntries(records.map(({ name, value }) => [name, value]));
  }

  content(item: string, name: string): Promise<unknown> {
    return this.transact("r", async () => (await this.contents.get([item, name]))?.value);
  }

  file(hash: string): Promise<Blob | undefined> {
    return this.transact("r", () => this.files.get(hash));
  }

  /** Stores what `change` makes of the item that is there, if any. Gives false if it makes nothing of it. */
  write(
    id: string,
    change: (earlier?: Item) => Item | undefined,
    { contents = {}, files = {}, replaces }: Load = {},
  ): Promise<boolean> {
    return this.transact("rw", async () => {
      const item = change(itemSchema.safeParse(await this.items.get(id)).data);
      if (!item) return false;
      await this.items.put(item);
      if (replaces) await this.deleteItems([replaces]);
      // Overwriting also repairs a damaged copy.
      for (const [hash, file] of Object.entries(files)) await this.files.put(file, hash);
      for (const [name, value] of Object.entries(contents)) {
        await (value === undefined ? this.contents.delete([id, name]) : this.contents.put({ item: id, name, value }));
      }
      return true;
    });
  }

  /** Their contents go with them, and so does each file that no other item needs. */
  remove(ids: string[]): Promise<void> {
    return this.transact("rw", async () => {
      await this.deleteItems(ids);
      const needed = new Set(await this.items.orderBy("files").keys());
      await this.files.bulkDelete((await this.files.toCollection().primaryKeys()).filter((hash) => !needed.has(hash)));
    });
  }

  /** Deleting the database gives its space back at once, and mends one that will not open. */
  clear(): Promise<void> {
    return this.database.delete({ disableAutoOpen: false }).catch(explained);
  }

  announce(): void {
    this.news.postMessage(null);
  }

  private async deleteItems(ids: string[]): Promise<void> {
    await this.items.bulkDelete(ids);
    await this.contents.where("item").anyOf(ids).delete();
  }

  private async transact<Result>(mode: "r" | "rw", work: () => Promise<Result>): Promise<Result> {
    // Dexie would repeat one failure to open for ever, though the user may have allowed storage since.
    if (this.database.hasFailed()) await this.database.open().catch(explained);
    return this.database.transaction(mode, this.database.tables, work).catch(explained);
  }
}
