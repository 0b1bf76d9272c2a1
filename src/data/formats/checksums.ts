/** fflate verifies no checksums, so this reads those that gzip and zip store. */

import CRC32 from "crc-32";

const END_OF_DIRECTORY = 0x06054b50;
const ZIP64_LOCATOR = 0x07064b50;
const DIRECTORY_ENTRY = 0x02014b50;

function createView(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

export function computeCrc32(bytes: Uint8Array, previous = 0): number {
  return CRC32.buf(bytes, previous);
}

/** True if `bytes` hold the eight-byte trailer of a gzip member with this checksum and unpacked size. */
export function hasGzipTrailer(bytes: Uint8Array, checksum: number, size: number): boolean {
  const view = createView(bytes);
  for (let offset = bytes.length - 8; offset >= 0; offset--) {
    if (view.getInt32(offset, true) === checksum && view.getUint32(offset + 4, true) === size % 2 ** 32) return true;
  }
  return false;
}

/** The checksums of a zip's files, in the order of its central directory. Throws a `RangeError` if it is truncated. */
export function readZipChecksums(bytes: Uint8Array): number[] {
  const view = createView(bytes);
  let end = bytes.length - 22;
  while (view.getUint32(end, true) !== END_OF_DIRECTORY) end--;
  const isZip64 = end >= 20 && view.getUint32(end - 20, true) === ZIP64_LOCATOR;
  let offset = view.getUint32(isZip64 ? view.getUint32(end - 12, true) + 48 : end + 16, true);
  const checksums: number[] = [];
  while (view.getUint32(offset, true) === DIRECTORY_ENTRY) {
    checksums.push(view.getInt32(offset + 16, true));
    // The name, the extra field and the comment follow the fixed fields.
    offset += [28, 30, 32].reduce((size, field) => size + view.getUint16(offset + field, true), 46);
  }
  return checksums;
}
