import { downloadFile, HUB_URL, HubApiError, listFiles, modelInfo } from "@huggingface/hub";
import { InputError } from "../../data/input-error";
import { type EncoderConfig, parseHubConfig } from "./config";
import { CONFIG, neededFiles, noConfig, readJson } from "./files";
import { hubNameOf } from "./names";
import type { HubFile, HubListing, Shelf } from "./shelf";

/** Revisions and hashes become file names in the cache. */
const HASH = /^[0-9a-f]{40,64}$/;
const PATIENCE_MS = 30_000;

export interface HubCheckpoint extends HubListing {
  config: EncoderConfig;
  bytes: number;
}

function explained(name: string, error: unknown): Error {
  if (error instanceof InputError) return error;
  if (!(error instanceof HubApiError)) {
    return new InputError(
      `${name} is not on this device, and the Hugging Face hub cannot be reached: check the connection, or choose a folder that holds the checkpoint.`,
      { cause: error },
    );
  }
  // The hub answers 401 for a name that does not exist, so as not to give private ones away.
  return new InputError(
    [401, 403, 404].includes(error.statusCode)
      ? `The Hugging Face hub has no public model "${name}": check the spelling, or choose a folder that holds the checkpoint.`
      : `The Hugging Face hub answered ${error.statusCode} for ${name}: try again later.`,
  );
}

function access({ hub }: Shelf, signal?: AbortSignal): Shelf["hub"] & { fetch: typeof fetch } {
  return { ...hub, fetch: (input, init) => fetch(input, { ...init, signal }) };
}

/** The listing gives all that the client would otherwise ask for, in headers that mirrors may leave out. */
async function fetchFile(shelf: Shelf, listing: HubListing, file: HubFile, signal?: AbortSignal): Promise<Blob> {
  const { path, bytes: size, etag } = file;
  const url = `${shelf.hub.hubUrl ?? HUB_URL}/${listing.name}/resolve/${listing.revision}/${path}`;
  const options = { ...access(shelf, signal), repo: listing.name, path, downloadInfo: { url, size, etag } };
  return (await downloadFile(options)) as Blob;
}

async function list(shelf: Shelf, name: string, signal?: AbortSignal): Promise<HubCheckpoint> {
  const options = access(shelf, signal);
  const { sha: revision } = await modelInfo({ ...options, name, revision: "main", additionalFields: ["sha"] });
  const present = new Map<string, HubFile>();
  for await (const { path, size, oid = "", lfs } of listFiles({ ...options, repo: name, revision })) {
    present.set(path, { path, bytes: size, etag: lfs?.oid ?? oid });
  }
  const listing = { name, revision, files: [] };
  // An unknown architecture is the fault to name, whatever else is missing.
  const configFile = present.get(CONFIG);
  if (!configFile) throw noConfig(name);
  const json = await readJson(name, { [CONFIG]: await fetchFile(shelf, listing, configFile, signal) }, CONFIG);
  const { config } = parseHubConfig(name, json);
  const files = neededFiles(name, [...present.keys()]).map((path) => present.get(path) as HubFile);
  if (![revision, ...files.map(({ etag }) => etag)].every((hash) => HASH.test(hash))) {
    throw new InputError(`The hub's list of files for ${name} is not valid: try again later.`);
  }
  return { ...listing, files, config, bytes: files.reduce((sum, { bytes }) => sum + bytes, 0) };
}

/** Asks the hub for a checkpoint's list of files and its config.json, which are a few kilobytes. */
export async function lookUp(shelf: Shelf, given: string): Promise<HubCheckpoint> {
  const name = hubNameOf(given);
  if (!name)
    throw new InputError(
      `"${given}" is neither a folder on this device nor a name like owner/model: choose one of those.`,
    );
  return list(shelf, name, AbortSignal.timeout(PATIENCE_MS)).catch((error) => Promise.reject(explained(name, error)));
}

export interface Transfer {
  signal?: AbortSignal;
  /** Called about once for each hundredth. */
  onProgress(share: number): void;
}

/** Puts the checkpoint on the shelf. It throws if cancelled. */
export async function download(
  shelf: Shelf,
  checkpoint: HubCheckpoint,
  { signal, onProgress }: Transfer,
): Promise<void> {
  const { name, bytes } = checkpoint;
  const hundredths = (amount: number): number => Math.floor((100 * amount) / bytes);
  let done = 0;

  async function open(file: HubFile): Promise<ReadableStream<Uint8Array>> {
    const reader = (await fetchFile(shelf, checkpoint, file, signal)).stream().getReader();
    const cutOff = new InputError(
      `The download of ${name} was cut off in ${file.path}: check the connection and try again.`,
    );
    let received = 0;
    return new ReadableStream({
      async pull(controller) {
        const { value } = await reader.read().catch(() => Promise.reject(cutOff));
        received += value?.length ?? 0;
        if (value ? received > file.bytes : received < file.bytes) throw cutOff;
        if (!value) return controller.close();
        if (hundredths(done + value.length) > hundredths(done)) onProgress((done + value.length) / bytes);
        done += value.length;
        controller.enqueue(value);
      },
      cancel: (reason) => reader.cancel(reason),
    });
  }

  await shelf.keep(checkpoint, open);
}
