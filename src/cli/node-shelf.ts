import { existsSync, openAsBlob } from "node:fs";
import { link, mkdir, readdir, readFile, rm, stat, symlink } from "node:fs/promises";
import { join, relative } from "node:path";
import { type CheckpointFiles, type HubListing, hubNameOf, InputError, neededFiles, type Shelf } from "../lab/shelf";
import { writeCause, writeWhole } from "./write-whole";

async function openFolder(name: string, folder: string): Promise<CheckpointFiles> {
  const files = neededFiles(name, await readdir(folder));
  return Object.fromEntries(await Promise.all(files.map(async (file) => [file, await openAsBlob(join(folder, file))])));
}

async function repoFolder(name: string): Promise<string> {
  const { getHFHubCachePath, getRepoFolderName } = await import("@huggingface/hub");
  return join(getHFHubCachePath(), getRepoFolderName({ type: "model", name }));
}

async function findCached(name: string): Promise<CheckpointFiles> {
  const repo = await repoFolder(name);
  const revision = await readFile(join(repo, "refs", "main"), "utf8");
  return openFolder(name, join(repo, "snapshots", revision.trim()));
}

async function keep({ name, revision, files }: HubListing, open: Parameters<Shelf["keep"]>[1]): Promise<void> {
  const repo = await repoFolder(name);
  const [blobs, refs, snapshot] = ["blobs", "refs", `snapshots/${revision}`].map((part) => join(repo, part));
  for (const folder of [blobs, refs, snapshot]) await mkdir(folder, { recursive: true });
  for (const file of files) {
    const [blob, pointer] = [join(blobs, file.etag), join(snapshot, file.path)];
    if (!existsSync(blob)) await writeWhole(blob, await open(file));
    await rm(pointer, { force: true });
    // Windows lets few users make symbolic links.
    await (process.platform === "win32" ? link(blob, pointer) : symlink(relative(snapshot, blob), pointer));
  }
  await writeWhole(join(refs, "main"), revision);
}

/**
 * Folders, and the cache that Python's libraries use. The hub's client can fill that cache too, but prints to standard
 * output, keeps a download that ended early, and records no revision to open when offline.
 */
export function nodeShelf(): Shelf {
  return {
    hub: {
      hubUrl: process.env.HF_ENDPOINT?.replace(/\/$/, "") || undefined,
      accessToken: process.env.HF_TOKEN || undefined,
    },
    async find(name) {
      if ((await stat(name).catch(() => undefined))?.isDirectory()) return openFolder(name, name);
      const hubName = hubNameOf(name);
      if (!hubName)
        throw new InputError(
          `There is no folder "${name}": give a checkpoint's folder, or its name on the Hugging Face hub.`,
        );
      return findCached(hubName).catch(() => undefined);
    },
    keep: (listing, open) =>
      keep(listing, open).catch((error) => {
        if (error instanceof InputError) throw error;
        throw new InputError(
          `${listing.name} cannot be kept in the hub's cache, as ${writeCause(error)}: set HF_HOME to another folder.`,
        );
      }),
  };
}
