// A downloaded model carries its library name as the comment of its zip archive. The entries, and so the model's
// checksums and its id, do not depend on the name.

/** The size of a zip's end-of-central-directory record, whose last two bytes are the length of the comment after it. */
const END_RECORD_BYTES = 22;
const END_RECORD_SIGNATURE = 0x06054b50;
/** Enough for the 120 characters that the library allows a name. */
const MAX_COMMENT_BYTES = 480;

/** `modelFile` must have no comment yet. */
export function attachModelName(modelFile: File, name: string, fileName = modelFile.name): File {
  const comment = new TextEncoder().encode(name).slice(0, MAX_COMMENT_BYTES);
  return new File([modelFile.slice(0, -2), Uint16Array.of(comment.length), comment], fileName);
}

/** Returns the bytes as they were before `attachModelName`. Bytes with no name are returned unchanged. */
export function detachModelName(bytes: Uint8Array<ArrayBuffer>): { bytes: Uint8Array<ArrayBuffer>; name?: string } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let length = 1; length <= Math.min(MAX_COMMENT_BYTES, bytes.length - END_RECORD_BYTES); length++) {
    const end = bytes.length - length;
    const isEndRecord = view.getUint32(end - END_RECORD_BYTES, true) === END_RECORD_SIGNATURE;
    if (isEndRecord && view.getUint16(end - 2, true) === length) {
      return { bytes: bytes.slice(0, end).fill(0, -2), name: new TextDecoder().decode(bytes.subarray(end)) };
    }
  }
  return { bytes };
}
