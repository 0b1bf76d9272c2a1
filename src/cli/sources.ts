import { createReadStream } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { join, posix } from "node:path";
import type { AsyncBuffer } from "hyparquet";
import {
  type ByteSource,
  collect,
  InputError,
  type InputFile,
  isDataFile,
  MAX_BYTES,
  selectDocumentPaths,
  tooLarge,
} from "../lab/inspect";
import { fileError } from "./file-error";

const STANDARD_INPUT = "-";
const CHUNK_BYTES = 1 << 18;
/** As in train/positive/1.txt. */
const MAX_DOCUMENT_DEPTH = 2;

function isAddress(path: string): boolean {
  return /^https?:\/\//i.test(path);
}

/** A file, an http(s) address, or standard input. */
export function openSource(path: string): ByteSource {
  if (path === STANDARD_INPUT) return { name: "The input", chunks: process.stdin };
  if (!isAddress(path)) return { name: path, chunks: streamFile(path), seekable: () => seekInFile(path) };
  if (!URL.canParse(path)) throw new InputError(`"${path}" is not a valid address; check it.`);
  // A query string or a user name may hold a secret, so messages leave them out.
  const { origin, pathname } = new URL(path);
  return { name: origin + pathname, chunks: download(path, origin + pathname) };
}

async function* streamFile(path: string): AsyncGenerator<Uint8Array> {
  try {
    yield* createReadStream(path, { highWaterMark: CHUNK_BYTES });
  } catch (error) {
    throw fileError(path, error as NodeJS.ErrnoException);
  }
}

/** A pipe has a path too, but no size. */
async function seekInFile(path: string): Promise<AsyncBuffer | undefined> {
  const file = await (await import("hyparquet")).asyncBufferFromFile(path);
  return file.byteLength > 0 ? file : undefined;
}

async function* download(address: string, name: string): AsyncGenerator<Uint8Array> {
  const response = await fetch(address).catch(() => {
    throw new InputError(`${name} could not be reached; check the address and the connection.`);
  });
  if (!response.ok || !response.body) {
    await response.body?.cancel();
    throw new InputError(
      `${name} answered with status ${response.status}; check the address, or download the file yourself.`,
    );
  }
  try {
    yield* response.body;
  } catch {
    throw new InputError(`The download of ${name} was cut off; try again.`);
  }
}

/** Reads whole files. A folder stands for the data files in it. Files on disk that pass the limit are not read. */
export async function readInputs(paths: string[]): Promise<InputFile[]> {
  const files: InputFile[] = [];
  let room = MAX_BYTES;
  for (const path of (await Promise.all(paths.map(expandFolder))).flat()) {
    const found = await stat(path).catch(() => undefined);
    if (found && found.size > room) throw tooLarge(path);
    const source = openSource(path);
    const bytes = found?.isFile()
      ? await readFile(path).catch((error) => Promise.reject(fileError(path, error)))
      : await collect(source);
    room -= bytes.length;
    files.push({ name: source.name, bytes });
  }
  return files;
}

/** The paths, relative to `root`, of the files in the subdirectories of `directory`. */
async function listNestedFiles(root: string, directory: string, depth: number): Promise<string[]> {
  const entries = await readdir(join(root, directory), { withFileTypes: true }).catch(() => []);
  const nested = entries.map((entry) => {
    const path = posix.join(directory, entry.name);
    if (entry.isDirectory()) return depth > 0 ? listNestedFiles(root, path, depth - 1) : [];
    return directory ? [path] : [];
  });
  return (await Promise.all(nested)).flat();
}

async function expandFolder(path: string): Promise<string[]> {
  const names = await readdir(path).catch(() => undefined);
  if (!names) return [path];
  const files = names.filter(isDataFile).sort();
  const documents = selectDocumentPaths([...files, ...(await listNestedFiles(path, "", MAX_DOCUMENT_DEPTH))]);
  if (documents.length > 0) return documents.sort().map((name) => join(path, name));
  if (files.length === 0) throw new InputError(`The folder "${path}" holds no table; name a file.`);
  return files.map((name) => join(path, name));
}
