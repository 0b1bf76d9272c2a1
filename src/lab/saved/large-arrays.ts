// IndexedDB copies a record whole, and several times over, which for an encoder's savepoint is gigabytes. Blobs it
// stores as they are.

const LARGE_BYTES = 1 << 19;

type Part = Blob | Float32Array<ArrayBuffer>;

/** A copy of plain data, with its arrays of numbers and its blobs changed one at a time. */
async function mapParts(value: unknown, change: (part: Part) => Part | Promise<Part>): Promise<unknown> {
  if (value instanceof Blob || value instanceof Float32Array) return change(value as Part);
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return value;
  // A vocabulary is long, and holds neither.
  if (Array.isArray(value) && typeof value[0] === "string") return value;
  const copy = Array.isArray(value) ? [] : {};
  for (const [key, part] of Object.entries(value)) Reflect.set(copy, key, await mapParts(part, change));
  return copy;
}

export function withBlobs(value: unknown): Promise<unknown> {
  return mapParts(value, (part) => (part instanceof Blob || part.byteLength < LARGE_BYTES ? part : new Blob([part])));
}

/** One that is missing or cut off stays a blob, which fails its record's seal. A lack of memory may pass. */
async function arrayOf(blob: Blob): Promise<Part> {
  const bytes = await blob
    .arrayBuffer()
    .catch((error) => (error instanceof DOMException ? null : Promise.reject(error)));
  return bytes && bytes.byteLength % 4 === 0 ? new Float32Array(bytes) : blob;
}

/** Undoes `withBlobs`, for a value that had no blobs of its own. */
export function withArrays(value: unknown): Promise<unknown> {
  return mapParts(value, (part) => (part instanceof Blob ? arrayOf(part) : part));
}
