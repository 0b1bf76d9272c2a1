import { InputError } from "../data/input-error";
import { type CheckpointFiles, neededFiles } from "../models/pretrained/files";
import { hubNameOf } from "../models/pretrained/names";
import type { Shelf } from "../models/pretrained/shelf";

const PREFIX = "sentiment-lab checkpoint ";
/** Written last, so a checkpoint that has it is whole. */
const CONTENTS = "contents";

export interface KeptCheckpoint {
  name: string;
  bytes: number;
}

interface Contents {
  files: string[];
  bytes: number;
}

function storage(): CacheStorage {
  if (isSecureContext) return caches;
  throw new InputError("Pretrained encoders need a page served over HTTPS or from localhost: open the lab there.");
}

function entry(name: string, file: string): Promise<Response | undefined> {
  return storage().match(`/${file}`, { cacheName: PREFIX + name });
}

async function contentsOf(name: string): Promise<Contents | undefined> {
  return (await entry(name, CONTENTS))?.json();
}

export async function forgetCheckpoint(name: string): Promise<void> {
  await storage().delete(PREFIX + name);
}

/** The lock keeps two tabs from filling, or clearing up, one cache at once. */
async function store(
  name: string,
  contents: Contents,
  open: (file: string) => Promise<Blob | ReadableStream>,
): Promise<void> {
  await navigator.locks.request(PREFIX + name, async () => {
    await forgetCheckpoint(name);
    const cache = await storage().open(PREFIX + name);
    try {
      for (const file of contents.files) await cache.put(`/${file}`, new Response(await open(file)));
      await cache.put(`/${CONTENTS}`, Response.json(contents));
    } catch (cause) {
      await forgetCheckpoint(name);
      if (cause instanceof InputError) throw cause;
      // A cache reports a body that failed as an error of its own.
      throw new InputError(
        cause instanceof DOMException && cause.name === "QuotaExceededError"
          ? `This browser has no room to keep ${name}: free some disk space, or leave private browsing.`
          : `${name} was cut off before all of it was kept: check the connection and try again.`,
        { cause },
      );
    }
  });
}

/** Copies a picked folder's checkpoint, which then outlasts a reload. Its name is what the command line would take. */
export async function keepFolder(picked: File[]): Promise<string> {
  const paths = picked.map((file) => ({ file, parts: file.webkitRelativePath.split("/") }));
  const name = `./${paths[0].parts[0]}`;
  const top = new Map(paths.filter(({ parts }) => parts.length === 2).map(({ file }) => [file.name, file]));
  const files = neededFiles(name, [...top.keys()]);
  const open = (file: string): File => top.get(file) as File;
  await store(name, { files, bytes: files.reduce((sum, file) => sum + open(file).size, 0) }, async (file) =>
    open(file),
  );
  return name;
}

export async function keptCheckpoints(): Promise<KeptCheckpoint[]> {
  const names = (await storage().keys()).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  const all = await Promise.all(names.map(async (name) => ({ name, bytes: (await contentsOf(name))?.bytes ?? 0 })));
  return all.filter(({ bytes }) => bytes > 0);
}

/** Cache Storage, with one cache for each checkpoint. */
export const browserShelf: Shelf = {
  hub: {},
  async find(given) {
    const name = hubNameOf(given) ?? given;
    const contents = await contentsOf(name);
    if (!contents) return undefined;
    const files: CheckpointFiles = {};
    for (const file of contents.files) {
      const response = await entry(name, file);
      if (!response) return undefined;
      files[file] = await response.blob();
    }
    return files;
  },
  keep({ name, files }, open) {
    const paths = files.map(({ path }) => path);
    const bytes = files.reduce((sum, file) => sum + file.bytes, 0);
    return store(name, { files: paths, bytes }, (path) => open(files[paths.indexOf(path)]));
  },
};
