import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes } from "@noble/hashes/utils.js";
import { strFromU8, strToU8, unzipSync, Zip, ZipDeflate, ZipPassThrough } from "fflate";
import { z } from "zod";
import { InputError } from "../data/input-error";

const KIND = "sentiment-lab model";
/** Format 2 only adds fields, but a reader that ignored `decisionWeights` would give other labels. */
const FORMAT = 2;
const MANIFEST = "manifest.json";
const DESCRIPTION = "model.json";
const WEIGHTS = "weights.f32";

export const MOST_WEIGHT_BYTES = 1500e6;
/** The most that each entry may unpack to. */
const LIMITS_MB = new Map([
  [MANIFEST, 1],
  [DESCRIPTION, 100],
  [WEIGHTS, MOST_WEIGHT_BYTES / 1e6],
]);
/** A real model packs to a fifth at best, so a small file that unpacks to a huge one was made to exhaust memory. */
const MOST_UNPACKED = { timesTheFile: 30, always: 8e6 };
/** A zip's first entry has its name at this byte, so a model file can be told even when its end is missing. */
const FIRST_NAME_AT = 30;
/** A fixed date makes one model always give the same bytes. */
const ENTRY_DATE = new Date(2000, 0, 1);

const versionSchema = z.object({ kind: z.literal(KIND), format: z.int().positive() });
const manifestSchema = versionSchema.extend({ sha256: z.record(z.string(), z.string()) });

/** What a model file holds: plain data, and the bytes of its weights. */
export interface Contents<Weights = Uint8Array> {
  description: unknown;
  weights: Weights;
}

export function damaged(fault: string): InputError {
  return new InputError(`This model file is damaged (${fault}): download it again, or save it again from the lab.`);
}

function notAModel(): InputError {
  return new InputError("This is not a Sentiment Lab model: choose a .slab file that the lab saved.");
}

/** Checks data from a file against its schema, and names the first field that does not fit. */
export function checked<Shape>(schema: z.ZodType<Shape>, data: unknown, part: string): Shape {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  throw damaged(`${[part, ...result.error.issues[0].path.map(String)].join(".")} is missing or not valid`);
}

export function totalLength(arrays: { length: number }[]): number {
  return arrays.reduce((total, { length }) => total + length, 0);
}

function checkSize(name: string, bytes: number): void {
  const limit = LIMITS_MB.get(name) ?? 0;
  if (bytes > limit * 1e6) {
    throw new InputError(`This model's ${name} unpacks to more than the limit of ${limit} MB: use a smaller model.`);
  }
}

function checksum(parts: Uint8Array[]): string {
  return bytesToHex(parts.reduce((hash, part) => hash.update(part), sha256.create()).digest());
}

/** Unpacks one entry, and no more of it than the size that it declares. */
function unpack(archive: Uint8Array, name: string): Uint8Array | undefined {
  let found = false;
  try {
    return unzipSync(archive, {
      filter(entry): boolean {
        if (entry.name !== name) return false;
        if (found) throw damaged(`it has ${name} twice`);
        checkSize(name, entry.originalSize);
        if (entry.originalSize > Math.max(MOST_UNPACKED.always, MOST_UNPACKED.timesTheFile * archive.length)) {
          throw damaged(`${name} unpacks to far more than a file of this size can hold`);
        }
        found = true;
        return true;
      },
    })[name];
  } catch (error) {
    if (error instanceof InputError) throw error;
    if (found) throw damaged(`${name} cannot be unpacked`);
    const firstName = strFromU8(archive.subarray(FIRST_NAME_AT, FIRST_NAME_AT + MANIFEST.length));
    throw firstName === MANIFEST ? damaged("it is cut off") : notAModel();
  }
}

/** Undefined for what is not JSON, which no schema accepts. */
function parseJson(bytes: Uint8Array | undefined): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return undefined;
  }
}

/** The weights may be hundreds of megabytes, so they are taken in pieces and copied just once, into the result. */
export function writeArchive({ description, weights }: Contents<Uint8Array[]>): Uint8Array<ArrayBuffer> {
  const json = strToU8(JSON.stringify(description));
  checkSize(DESCRIPTION, json.length);
  checkSize(WEIGHTS, totalLength(weights));
  const sums = { [DESCRIPTION]: checksum([json]), [WEIGHTS]: checksum(weights) };
  const manifest = strToU8(JSON.stringify({ kind: KIND, format: FORMAT, sha256: sums }));

  const pieces: Uint8Array[] = [];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    pieces.push(piece);
  });
  // Weights hardly compress, so only the description is deflated.
  const entries = [
    [new ZipPassThrough(MANIFEST), [manifest]],
    [new ZipPassThrough(WEIGHTS), weights],
    [new ZipDeflate(DESCRIPTION, { level: 1 }), [json]],
  ] as const;
  for (const [entry, parts] of entries) {
    zip.add(Object.assign(entry, { mtime: ENTRY_DATE }));
    for (const part of parts) entry.push(part);
    entry.push(new Uint8Array(0), true);
  }
  zip.end();
  return concatBytes(...pieces) as Uint8Array<ArrayBuffer>;
}

/** Checks the manifest, and gives a way to read each entry that it vouches for. */
function entriesOf(archive: Uint8Array): (name: string) => Uint8Array {
  const manifest = parseJson(unpack(archive, MANIFEST));
  const version = versionSchema.safeParse(manifest);
  if (!version.success) throw notAModel();
  if (version.data.format > FORMAT) {
    throw new InputError(
      `This model file has format ${version.data.format}, which is newer than this lab reads: update Sentiment Lab.`,
    );
  }
  const sums = checked(manifestSchema, manifest, "manifest").sha256;
  return (name) => {
    const entry = unpack(archive, name);
    if (!entry) throw damaged(`it has no ${name}`);
    if (checksum([entry]) !== sums[name]) throw damaged(`${name} was altered and does not match its checksum`);
    return entry;
  };
}

export function readArchive(archive: Uint8Array): Contents {
  const entry = entriesOf(archive);
  return { description: parseJson(entry(DESCRIPTION)), weights: entry(WEIGHTS) };
}

export function readDescription(archive: Uint8Array): unknown {
  return parseJson(entriesOf(archive)(DESCRIPTION));
}
