import { z } from "zod";
import { InputError } from "../../data/input-error";
import { sizeOf } from "./checkpoint";

const LENGTH_BYTES = 8;
const MAX_HEADER_BYTES = 10_000_000;

const offset = z.int().nonnegative();
const entrySchema = z.object({ dtype: z.string(), shape: z.array(offset), data_offsets: z.tuple([offset, offset]) });

export interface StoredTensor {
  shape: number[];
  read(): Promise<Float32Array>;
}

function fromHalf(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = (bits & 1023) / 1024;
  const size =
    exponent === 0 ? fraction * 2 ** -14 : exponent === 31 ? Number.NaN : (1 + fraction) * 2 ** (exponent - 15);
  return bits >> 15 ? -size : size;
}

let halves: Float32Array | undefined;

const DTYPES = new Map<string, { bytes: number; decode(data: ArrayBuffer): Float32Array }>([
  ["F32", { bytes: 4, decode: (data) => new Float32Array(data) }],
  [
    "BF16",
    {
      bytes: 2,
      decode: (data) => new Float32Array(new Uint32Array(new Uint16Array(data)).map((bits) => bits << 16).buffer),
    },
  ],
  [
    "F16",
    {
      bytes: 2,
      decode(data) {
        halves ??= Float32Array.from({ length: 2 ** 16 }, (_, bits) => fromHalf(bits));
        const table = halves;
        return new Float32Array(new Uint16Array(data)).map((bits) => table[bits]);
      },
    },
  ],
]);

/** Reads only the header. Each tensor is read when asked for, so the file is never in memory as a whole. */
export async function openSafetensors(name: string, file: Blob): Promise<Map<string, StoredTensor>> {
  const fault = (what: string): InputError =>
    new InputError(`The weights of ${name} ${what}: download the checkpoint again.`);
  const lengthBytes = await file.slice(0, LENGTH_BYTES).arrayBuffer();
  if (lengthBytes.byteLength < LENGTH_BYTES) throw fault("are cut off");
  const start = LENGTH_BYTES + Number(new DataView(lengthBytes).getBigUint64(0, true));
  if (start > MAX_HEADER_BYTES) throw fault("are not a safetensors file (a Git clone needs `git lfs pull`)");
  if (start > file.size) throw fault("are cut off");

  let entries: Record<string, z.infer<typeof entrySchema>>;
  try {
    const { __metadata__, ...header } = JSON.parse(await file.slice(LENGTH_BYTES, start).text());
    entries = z.record(z.string(), entrySchema).parse(header);
  } catch {
    throw fault("are not a safetensors file");
  }

  const tensors = new Map<string, StoredTensor>();
  for (const [key, { dtype, shape, data_offsets }] of Object.entries(entries)) {
    const [from, to] = data_offsets;
    if (start + to > file.size) throw fault("are cut off");
    async function read(): Promise<Float32Array> {
      const type = DTYPES.get(dtype);
      if (!type)
        throw new InputError(`The weights of ${name} are ${dtype} numbers: choose a checkpoint in F32, F16 or BF16.`);
      if (to - from !== sizeOf(shape) * type.bytes) throw fault(`are damaged at ${key}`);
      const values = type.decode(await file.slice(start + from, start + to).arrayBuffer());
      for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) throw fault(`are damaged at ${key}`);
      return values;
    }
    tensors.set(key, { shape, read });
  }
  return tensors;
}
