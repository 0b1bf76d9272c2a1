import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { InputError } from "../../data/input-error";
import type { Shelf } from "../../store/browser/shelf";

/** Small enough that training, in the same worker, does not notice. */
const SLICE_BYTES = 1 << 19;

/** Copies of the user's files. A picked `File` is only a reference to the disk, which an edit there invalidates. */
export interface FileCopies {
  files: File[];
  /** The SHA-256 of each file. */
  hashes: string[];
  /** The SHA-256 of the names and `hashes`. Item ids are derived from it. */
  digest: string;
}

export async function readBytes(file: Blob, name: string): Promise<Uint8Array<ArrayBuffer>> {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new InputError(`${name} could not be read, as it is a folder or has changed: choose the file again.`);
  }
}

export async function hashFile(
  file: Blob,
  readSlice = async (slice: Blob): Promise<Uint8Array> => new Uint8Array(await slice.arrayBuffer()),
): Promise<string> {
  const hash = sha256.create();
  for (let from = 0; from < file.size; from += SLICE_BYTES) {
    hash.update(await readSlice(file.slice(from, from + SLICE_BYTES)));
  }
  return bytesToHex(hash.digest());
}

/** Copies and hashes in one pass, a slice at a time. */
async function copyFile(original: File): Promise<{ file: File; hash: string }> {
  const parts: Blob[] = [];
  const copySlice = async (slice: Blob): Promise<Uint8Array> => {
    const bytes = await readBytes(slice, original.name);
    parts.push(new Blob([bytes]));
    return bytes;
  };
  // A directory can have size 0, and only reading it fails.
  if (original.size === 0) await copySlice(original);
  const hash = await hashFile(original, copySlice);
  return { file: new File(parts, original.name), hash };
}

export async function copyFiles(originals: File[]): Promise<FileCopies> {
  const copies = await Promise.all(originals.map(copyFile));
  const [files, hashes] = [copies.map(({ file }) => file), copies.map(({ hash }) => hash)];
  const names = files.map(({ name }) => name);
  return { files, hashes, digest: bytesToHex(sha256(utf8ToBytes(JSON.stringify([names, hashes])))) };
}

export function damaged(name: string): Error {
  return new Error(`The saved copy of ${name} is damaged: delete it in the library, and open or make it again.`);
}

/** Refuses anything but the bytes that were stored. */
export async function storedFile(shelf: Shelf, hash: string, name: string): Promise<File> {
  const blob = await shelf.file(hash);
  if (!(blob instanceof Blob) || (await hashFile(blob).catch(() => null)) !== hash) throw damaged(name);
  return new File([blob], name);
}
