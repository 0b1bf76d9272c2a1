import type { z } from "zod";
import { InputError } from "../../data/input-error";

// A link's fragment is "FORMAT.PART.PART.end". Each part is JSON, in zlib (which has a checksum), in base64url.
const FORMAT = 2;
const END = "end";
/** The most that a part may unpack to. */
const LIMIT_MB = 16;
/** Firefox opens no address longer than 1,048,576 characters. */
const LONGEST = 1_000_000;

const CUT_SHORT =
  "This link was cut short, as mail and chat do with long ones: copy all of it, or ask for it in a text file.";

function damagedLink(fault: string): InputError {
  return new InputError(`This link is damaged (${fault}): copy it again, or ask its sender for a new one.`);
}

function tooLarge(): InputError {
  return new InputError("This is too much for a link: choose longer periods or fewer groups, or publish a site.");
}

export async function packPart(data: unknown): Promise<string> {
  const json = new Blob([JSON.stringify(data)]);
  if (json.size > LIMIT_MB * 1e6) throw tooLarge();
  const packed = json.stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function inflate(part: string): Promise<unknown> {
  const bytes = Uint8Array.from(atob(part.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next): void {
      size += chunk.length;
      if (size <= LIMIT_MB * 1e6) next.enqueue(chunk);
      else next.error(new Error("Past the limit."));
    },
  });
  // A decompressor unpacks all of a piece before anything can stop it, so the pieces are small.
  const pieces = new ReadableStream<BufferSource>({
    start(stream): void {
      for (let at = 0; at < bytes.length; at += 1024) stream.enqueue(bytes.subarray(at, at + 1024));
      stream.close();
    },
  });
  return new Response(pieces.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit)).json().catch(() => {
    throw damagedLink(size > LIMIT_MB * 1e6 ? `it unpacks to more than ${LIMIT_MB} MB` : "it was altered on the way");
  });
}

export async function unpackPart<Shape>(part: string, schema: z.ZodType<Shape>): Promise<Shape> {
  if (!/^[\w-]*$/.test(part) || part.length % 4 === 1) throw damagedLink("it was altered on the way");
  const result = schema.safeParse(await inflate(part));
  if (result.success) return result.data;
  throw damagedLink(`${result.error.issues[0].path.map(String).join(".") || "its content"} is missing or not valid`);
}

export function seal(parts: string[]): string {
  const fragment = [FORMAT, ...parts, END].join(".");
  if (fragment.length > LONGEST) throw tooLarge();
  return fragment;
}

/** The parts that arrived whole: at least one. Line breaks within, and punctuation after the end, do no harm. */
export function unseal(fragment: string): { parts: string[]; cutShort: boolean } {
  const [format, ...rest] = fragment.replace(/\s|%(20|0A|0D)/gi, "").split(".");
  if (Number(format) > FORMAT) {
    throw new InputError("This link was made by a newer version of Sentiment Lab: update the lab, and open it again.");
  }
  if (format !== "" && !/^[1-9]$/.test(format)) throw damagedLink("it does not start as a link of the lab's does");
  const end = rest.findIndex((part) => part.startsWith(END));
  const parts = rest.slice(0, end);
  if (parts.length === 0) throw new InputError(CUT_SHORT);
  return { parts, cutShort: end < 0 };
}
