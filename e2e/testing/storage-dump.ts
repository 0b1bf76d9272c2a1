import type { Page } from "@playwright/test";

/** A tab's IndexedDB database and `sessionStorage` as JSON. Blobs and typed arrays are `{ $type, base64 }`. */
export interface StorageDump {
  version: number;
  stores: {
    name: string;
    keyPath: string | string[] | null;
    indexes: { name: string; keyPath: string | string[]; multiEntry: boolean }[];
    records: { key: IDBValidKey; value: unknown }[];
  }[];
  sessionStorage: Record<string, string>;
}

export function dumpStorage(page: Page): Promise<StorageDump> {
  return page.evaluate(async () => {
    const waitFor = (request) => new Promise<never>((resolve) => (request.onsuccess = () => resolve(request.result)));
    async function encode(value) {
      if (value === undefined) return { $type: "undefined" };
      if (typeof value === "number" && !Number.isFinite(value)) return { $type: "Number", text: String(value) };
      if (typeof value !== "object" || value === null) return value;
      if (value instanceof Blob || ArrayBuffer.isView(value)) {
        const bytes = new Uint8Array(await new Blob([value as BlobPart]).arrayBuffer());
        const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
        return { $type: value.constructor.name, name: Reflect.get(value, "name"), base64 };
      }
      if (Array.isArray(value)) return Promise.all(value.map(encode));
      const entries = Object.entries(value).map(async ([key, child]) => [key, await encode(child)]);
      return Object.fromEntries(await Promise.all(entries));
    }
    const database: IDBDatabase = await waitFor(indexedDB.open("sentiment-lab"));
    const stores = Array.from(database.objectStoreNames, async (name) => {
      const store = database.transaction(name).objectStore(name);
      const indexes = Array.from(store.indexNames, (name) => {
        const { keyPath, multiEntry } = store.index(name);
        return { name, keyPath, multiEntry };
      });
      const [keys, values]: IDBValidKey[][] = await Promise.all([store.getAllKeys(), store.getAll()].map(waitFor));
      const records = await encode(keys.map((key, index) => ({ key, value: values[index] })));
      return { name, keyPath: store.keyPath, indexes, records };
    });
    return { version: database.version, stores: await Promise.all(stores), sessionStorage: { ...sessionStorage } };
  });
}

/** The page must be on the site's origin, with no database yet. */
export function restoreStorage(page: Page, dump: StorageDump): Promise<void> {
  // As a string, the dump crosses to the page much faster.
  return page.evaluate(async (json) => {
    function decode(value) {
      if (typeof value !== "object" || value === null) return value;
      if (Array.isArray(value)) return value.map(decode);
      const { $type, name, text, base64 } = value;
      if (!$type) return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, decode(child)]));
      if ($type === "undefined") return undefined;
      if ($type === "Number") return Number(text);
      const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
      return /^(Blob|File)$/.test($type)
        ? new window[$type as "File"]([bytes], name)
        : new globalThis[$type](bytes.buffer);
    }
    const dump: StorageDump = JSON.parse(json);
    const request = indexedDB.open("sentiment-lab", dump.version);
    request.onupgradeneeded = () => {
      for (const { name, keyPath, indexes, records } of dump.stores) {
        const store = request.result.createObjectStore(name, { keyPath });
        for (const { name, keyPath, multiEntry } of indexes) store.createIndex(name, keyPath, { multiEntry });
        for (const { key, value } of records) store.put(decode(value), keyPath === null ? key : undefined);
      }
    };
    await new Promise((onsuccess, onerror) => Object.assign(request, { onsuccess, onerror }));
    request.result.close();
    Object.assign(sessionStorage, dump.sessionStorage);
  }, JSON.stringify(dump));
}
