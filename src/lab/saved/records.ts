import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { z } from "zod";
import { mix } from "../../data/fingerprints";

const sealedSchema = z.object({ value: z.unknown(), digest: z.string() });

/** SHA-256 would hold training up for seconds over an encoder's savepoint. No change to one number escapes this. */
export function checksumOf({ buffer, byteOffset, length }: Float32Array): number {
  const words = new Int32Array(buffer, byteOffset, length);
  let sum = length;
  for (let i = 0; i < length; i++) sum = mix(sum, words[i]);
  return sum;
}

function digestOf(value: unknown): string {
  const hash = sha256.create();
  const outline = JSON.stringify(value, (_, part) => {
    if (part instanceof Blob) return part.size;
    if (part instanceof Float32Array) return checksumOf(part);
    if (!ArrayBuffer.isView(part)) return part;
    hash.update(new Uint8Array(part.buffer, part.byteOffset, part.byteLength));
    return part.byteLength;
  });
  return bytesToHex(hash.update(utf8ToBytes(outline)).digest());
}

/** Results are stored with a digest, so that a damaged record is refused and never shown as other numbers. */
export function seal(value: unknown): z.infer<typeof sealedSchema> {
  return { value, digest: digestOf(value) };
}

/** Gives nothing for a record that is missing or not as it was sealed. */
export function unseal<Value>(record: unknown): Value | undefined {
  const { data } = sealedSchema.safeParse(record);
  return data?.value !== undefined && digestOf(data.value) === data.digest ? (data.value as Value) : undefined;
}

/** The size of a value's arrays and files, which is nearly all the room that it takes. */
export function bytesIn(value: unknown): number {
  if (value instanceof Blob) return value.size;
  if (ArrayBuffer.isView(value)) return value.byteLength;
  if (typeof value !== "object" || value === null) return 0;
  return Object.values(value).reduce((sum: number, part) => sum + bytesIn(part), 0);
}
