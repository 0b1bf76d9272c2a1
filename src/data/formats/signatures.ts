import { InputError } from "../input-error";

const SAVE_AS_TABLE = "export the texts and labels as CSV or .xlsx";

/** Files that people bring by mistake: how they start, read as Latin-1, what they are, and the cure. */
const NOT_TABLES: [RegExp, string, string][] = [
  [/^%PDF-/, "a PDF", SAVE_AS_TABLE],
  [
    /^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0|\0...ftyp(hei|avif))/s,
    "an image",
    SAVE_AS_TABLE,
  ],
  [/^\xd0\xcf.\xe0\xa1\xb1/, "an old or password-protected Office file", "save it as a plain .xlsx or as CSV"],
  [
    /^(7z\xbc\xaf|Rar!.[^ -~]|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|.{257}ustar)/s,
    "an archive other than .zip or .gz",
    "unpack it first",
  ],
  [/^SQLite format 3/, "a database", SAVE_AS_TABLE],
  [/^(\xff\xfe\0\0|\0\0\xfe\xff)/, "in UTF-32", "save it as UTF-8"],
  [/^\{\\rtf/, "a word processor's document", SAVE_AS_TABLE],
  [
    /^(\xef\xbb\xbf)?\s*<(!doctype html|html|\?xml)/i,
    "a web page or XML",
    "use the link to the raw file, or export CSV",
  ],
  [/^version https:\/\/git-lfs/, "a Git LFS pointer", "download the file that it points to"],
];

export const SIGNATURE_LENGTH = 512;

/** Says which binary format a file is in, if any. Throws for a file that is known to hold no table. */
export function identify(name: string, start: Uint8Array): "gzip" | "zip" | "parquet" | "text" {
  const signature = String.fromCharCode(...start.subarray(0, SIGNATURE_LENGTH));
  for (const [pattern, what, cure] of NOT_TABLES) {
    if (pattern.test(signature)) throw new InputError(`${name} is ${what}, which cannot be read as a table; ${cure}.`);
  }
  if (signature.startsWith("\x1f\x8b")) return "gzip";
  if (signature.startsWith("PK\x03\x04") || signature.startsWith("PK\x05\x06")) return "zip";
  return signature.startsWith("PAR1") ? "parquet" : "text";
}

/** Text formats that would otherwise be split at their commas: how they start, and the message. */
const UNSUPPORTED_TEXT: [RegExp, string][] = [
  [
    /^(\[\s*)?(\{\s*u?'[^'\n]*'\s*:\s*(u?["'[{(\d-]|True|False|None)|(?<=\[\s*)[([]\s*'[^\n]*',\s)/,
    "holds Python literals, which are not JSON; write them with json.dumps (docs.python.org/3/library/json.html)",
  ],
  [
    /^(%.*[\r\n]\s*)*@relation\s.*[\r\n]\s*(%.*[\r\n]\s*)*@attribute\s/i,
    "is a Weka .arff file (ARFF); save it as CSV in Weka",
  ],
];

export function refuseUnsupportedText(name: string, opening: string): void {
  const reason = UNSUPPORTED_TEXT.find(([pattern]) => pattern.test(opening))?.[1];
  if (reason) throw new InputError(`${name} ${reason}.`);
}
