import { getBOMEncoding, legacyHookDecode, TextDecoder } from "@exodus/bytes/encoding-browser.js";
import { InputError } from "./input-error";
import { concatenate, peek, resume, slices } from "./streams";

/**
 * Maps the jschardet encodings that may be detected to WHATWG labels. Rarer ones, such as Mac Roman, must be chosen:
 * on a small sample they outscore the correct one.
 */
const DECODER_LABELS: Record<string, string> = {
  "utf-8": "utf-8",
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
  cp1252: "windows-1252",
  cp1250: "windows-1250",
  cp1251: "windows-1251",
  cp1253: "windows-1253",
  cp1254: "windows-1254",
  cp1255: "windows-1255",
  cp1256: "windows-1256",
  cp874: "windows-874",
  gb18030: "gb18030",
  big5hkscs: "big5",
  cp932: "shift_jis",
  euc_jis_2004: "euc-jp",
  cp949: "euc-kr",
};

const SAMPLE_BYTES = 1 << 17;

export interface DecodedText {
  /** Final once the text has been read to its end. */
  encoding: string;
  chunks: AsyncIterable<string>;
  /** Filled as the text is read. */
  notes: string[];
}

/** Streams leading ASCII unchanged, and detects the encoding at the first line that has any other byte. */
export function decodeText(name: string, bytes: AsyncIterable<Uint8Array>, encoding?: string): DecodedText {
  const decoded: DecodedText = { encoding: encoding ?? "utf-8", chunks: decode(), notes: [] };

  async function* decode(): AsyncGenerator<string> {
    const iterator = bytes[Symbol.asyncIterator]();
    let rest = resume([], iterator) as AsyncIterable<Uint8Array>;
    if (!encoding) {
      for (let next = await iterator.next(); !next.done; next = await iterator.next()) {
        const lineStart = firstLineBeyondAscii(next.value);
        if (lineStart > 0) yield new TextDecoder().decode(next.value.subarray(0, lineStart));
        if (lineStart === next.value.length) continue;
        const { head, all } = await peek(resume([next.value.subarray(lineStart)], iterator), SAMPLE_BYTES);
        decoded.encoding = await detectEncoding(name, concatenate(head).subarray(0, SAMPLE_BYTES));
        if (!decoded.encoding.startsWith("utf-")) {
          decoded.notes.push(
            `${name} seems to be in ${decoded.encoding}; if its letters look wrong, choose the encoding.`,
          );
        }
        rest = all;
        break;
      }
    }
    const decoder = createDecoder(decoded.encoding);
    for await (const chunk of rest) yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
  }

  return decoded;
}

/** Decodes small files in the encoding of them all, as one alone is too short a sample. A byte order mark overrides it. */
export async function decodeFiles(
  name: string,
  files: Uint8Array[],
  encoding?: string,
): Promise<Omit<DecodedText, "chunks"> & { texts: string[] }> {
  const unmarked = concatenate(files.filter((bytes) => !getBOMEncoding(bytes)));
  const decoded = decodeText(name, slices(unmarked, SAMPLE_BYTES), encoding);
  for await (const _ of decoded.chunks);
  const texts = files.map((bytes) => legacyHookDecode(bytes, decoded.encoding));
  return { encoding: decoded.encoding, notes: decoded.notes, texts };
}

/** A zero byte counts as beyond ASCII: it is half of a UTF-16 letter. */
function firstLineBeyondAscii(bytes: Uint8Array): number {
  for (let i = 0; i < bytes.length; i++) {
    if (bytes[i] === 0 || bytes[i] > 127) return Math.max(0, bytes.lastIndexOf(10, i));
  }
  return bytes.length;
}

async function detectEncoding(name: string, sample: Uint8Array): Promise<string> {
  const knownEncoding = getBOMEncoding(sample) ?? (isMostlyUtf8(sample) ? "utf-8" : null);
  if (knownEncoding) return knownEncoding;
  const { chardet } = await import("jschardet");
  // jschardet validates candidates with the global TextDecoder, and Node's rejects most of CP949.
  const globalDecoder = globalThis.TextDecoder;
  globalThis.TextDecoder = TextDecoder;
  try {
    const { encoding } = chardet.detect(sample, { compatNames: false, includeEncodings: Object.keys(DECODER_LABELS) });
    if (!encoding) throw new InputError(`${name} is a binary file, not a table; export the rows as CSV or .xlsx.`);
    return DECODER_LABELS[encoding];
  } finally {
    globalThis.TextDecoder = globalDecoder;
  }
}

/** jschardet, chardet and chardetng all reject UTF-8 that has one truncated character, as byte-limited fields leave. */
function isMostlyUtf8(sample: Uint8Array): boolean {
  const characters = new TextDecoder().decode(sample, { stream: true }).match(/\P{ASCII}/gu) ?? [];
  const validCount = characters.filter((character) => character !== "\ufffd").length;
  return validCount > 0 && validCount >= characters.length / 2;
}

function createDecoder(encoding: string): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(encoding);
  } catch {
    throw new InputError(`"${encoding}" is not a known encoding; use one such as utf-8, utf-16le or windows-1252.`);
  }
}

/** Regroups text so that each piece ends with a line end. `onUnended` is told if the last one had to be added. */
export async function* wholeLines(
  chunks: AsyncIterable<string>,
  longest: number,
  tooLong: () => Error,
  onUnended?: () => void,
): AsyncGenerator<string> {
  let held = "";
  for await (const chunk of chunks) {
    // A CR at the very end may be half of a CRLF.
    const end = 1 + Math.max(chunk.lastIndexOf("\n"), chunk.slice(0, -1).lastIndexOf("\r"));
    if (end > 0) {
      yield held + chunk.slice(0, end);
      held = "";
    }
    held += chunk.slice(end);
    if (held.length > longest) throw tooLong();
  }
  if (!held) return;
  if (!held.endsWith("\r")) onUnended?.();
  yield `${held}\n`;
}
