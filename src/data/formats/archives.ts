import { Gunzip, Unzip, UnzipInflate, unzipSync } from "fflate";
import { InputError } from "../input-error";
import { cutOff, tooLarge } from "../limits";
import { concatenate, slices } from "../streams";
import { computeCrc32, hasGzipTrailer, readZipChecksums } from "./checksums";

/** Deflate expands a thousandfold at most, so a slice of this size never unpacks to more than 16 MB. */
const PACKED_SLICE = 16_384;
const UNPACKED_SLICE = 1 << 18;
/** A member's trailer is checked only once the next member's header has been read. */
const MAX_GZIP_HEADER = 4096;

export async function* gunzip(name: string, packed: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  let recentInput: Uint8Array = new Uint8Array(0);
  let [checksum, size] = [0, 0];
  const inflater = new Gunzip((bytes) => {
    checksum = computeCrc32(bytes, checksum);
    size += bytes.length;
    ready.push(bytes);
  });
  const verifyMember = (): void => {
    if (!hasGzipTrailer(recentInput, checksum, size)) throw cutOff(name);
    [checksum, size] = [0, 0];
  };
  inflater.onmember = verifyMember;
  const push = (bytes: Uint8Array, isLast: boolean): void => {
    recentInput = concatenate([recentInput.subarray(-MAX_GZIP_HEADER), bytes]);
    try {
      inflater.push(bytes, isLast);
      if (isLast) verifyMember();
    } catch {
      throw cutOff(name);
    }
  };
  for await (const chunk of packed) {
    for await (const slice of slices(chunk, PACKED_SLICE)) {
      push(slice, false);
      for (const bytes of ready.splice(0)) yield* slices(bytes, UNPACKED_SLICE);
    }
  }
  push(new Uint8Array(0), true);
  yield* ready;
}

/** The names and stated sizes of an archive's files. */
export function listZip(name: string, bytes: Uint8Array): Map<string, number> {
  const sizes = new Map<string, number>();
  unzipOrRefuse(name, bytes, (path, size) => {
    sizes.set(path, size);
    return false;
  });
  return sizes;
}

/** Unpacks the wanted files, given with their stated sizes, unless they come to more than `limit` bytes. */
export function unzip(
  name: string,
  bytes: Uint8Array,
  wanted: Map<string, number>,
  limit: number,
): Record<string, Uint8Array> {
  const stated = [...wanted.values()].reduce((sum, size) => sum + size, 0);
  if (stated > limit) throw tooLarge(name);
  if (unpacksPast(bytes, wanted, stated)) throw cutOff(name);
  return unzipOrRefuse(name, bytes, (path) => wanted.has(path));
}

/** `unzipSync` inflates to the end whatever size is stated, so an understated size is found here first, in bounded time. */
function unpacksPast(bytes: Uint8Array, wanted: Map<string, number>, stated: number): boolean {
  let size = 0;
  const reader = new Unzip((file) => {
    file.ondata = (_, chunk) => {
      size += chunk?.length ?? 0;
    };
    // A streaming inflater costs more than a small file does, and the checksum covers those.
    if (wanted.has(file.name) && (file.size ?? wanted.get(file.name) ?? 0) > PACKED_SLICE) file.start();
  });
  reader.register(UnzipInflate);
  try {
    for (let at = 0; at < bytes.length && size <= stated; at += PACKED_SLICE) {
      reader.push(bytes.subarray(at, at + PACKED_SLICE));
    }
  } catch {
    // Whether the archive can be read is for `unzipSync` to say.
  }
  return size > stated;
}

function unzipOrRefuse(
  name: string,
  bytes: Uint8Array,
  filter: (path: string, size: number) => boolean,
): Record<string, Uint8Array> {
  try {
    const paths: string[] = [];
    const files = unzipSync(bytes, { filter: (file) => filter(paths[paths.push(file.name) - 1], file.originalSize) });
    const checksums = readZipChecksums(bytes);
    const expected = new Map(paths.map((path, i) => [path, checksums[i]]));
    const isIntact = Object.entries(files).every(([path, content]) => computeCrc32(content) === expected.get(path));
    if (isIntact && checksums.length === paths.length) return files;
  } catch {
    // Reported below, as a wrong checksum is.
  }
  throw new InputError(`${name} is cut off, damaged or locked with a password; download it again, or unpack it first.`);
}
