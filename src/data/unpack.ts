import { gunzip, listZip, unzip } from "./formats/archives";
import { type DataFile, findDocumentPaths, groupDocuments } from "./formats/documents";
import { identify } from "./formats/signatures";
import { InputError } from "./input-error";
import { tooLarge } from "./limits";
import { CHUNK_BYTES, isWorkbook } from "./open-rows";
import type { InputFile } from "./read-options";
import { slices } from "./streams";

const DATA_FILE = /\.(csv|tsv|tab|psv|txt|json|jsonl|ndjson|parquet|xlsx|train|test|valid|dev|pos|neg)$/i;
const CLUTTER = /(^|\/)(__MACOSX\/|\.|~\$|(readme|licen[cs]e|citation|sample_?submission)[^/]*$)/i;

/** True for a file in an archive or a folder that is worth reading. */
export function isDataFile(path: string): boolean {
  return DATA_FILE.test(path.replace(/\.gz$/i, "")) && !CLUTTER.test(path);
}

/** The paths in class directories, of an archive or directory that has no table in another format than .txt. */
export function selectDocumentPaths(paths: string[]): string[] {
  if (paths.some((path) => isDataFile(path) && !/\.txt$/i.test(path))) return [];
  return [...findDocumentPaths(paths.filter((path) => !CLUTTER.test(path))).values()].flat();
}

/** Gives the data files of a .zip, or else the file itself. Refuses one that unpacks to more than `limit` bytes. */
export async function unpack(file: DataFile, limit: number): Promise<{ files: DataFile[]; size: number }> {
  const { name, bytes } = file;
  const parts = !file.documents && identify(name, bytes) === "zip" ? listZip(name, bytes) : null;
  const files = parts && !isWorkbook(parts) ? readArchive(file, parts, limit) : [file];
  let size = 0;
  for (const member of files) size += await measure(member, limit - size);
  return { files, size };
}

function readArchive({ name, bytes }: InputFile, parts: Map<string, number>, limit: number): DataFile[] {
  if (parts.has("manifest.json") && parts.has("weights.f32")) {
    throw new InputError(`${name} is a trained model, not a table; open it as a model, or choose a file of texts.`);
  }
  if (parts.has("[Content_Types].xml") || parts.has("mimetype")) {
    throw new InputError(`${name} is an office document but no .xlsx workbook; save its table as .xlsx or CSV.`);
  }
  const candidates = [...parts].filter(([path, size]) => size > 0 && !CLUTTER.test(path)).map(([path]) => path);
  const extract = (paths: string[]): InputFile[] => {
    const members = unzip(name, bytes, new Map(paths.map((path) => [path, parts.get(path) ?? 0])), limit);
    return Object.entries(members).map(([path, content]) => ({ name: `${name}/${path}`, bytes: content }));
  };
  const documentPaths = selectDocumentPaths([...parts.keys()]);
  const { directories } = groupDocuments(documentPaths.length > 0 ? extract(documentPaths) : []);
  if (directories.length > 0) return directories;
  const paths = candidates.length === 1 ? candidates : candidates.filter(isDataFile);
  if (paths.length === 0) throw new InputError(`${name} holds no table; put a CSV, .xlsx, JSON or Parquet file in it.`);
  return extract(paths);
}

/** Gzip states no size that can be trusted, so it is unpacked once without keeping anything. */
async function measure({ name, bytes, documents }: DataFile, limit: number): Promise<number> {
  let size = documents?.reduce((sum, document) => sum + document.bytes.length, 0) ?? bytes.length;
  if (!documents && identify(name, bytes) === "gzip") {
    size = 0;
    for await (const chunk of gunzip(name, slices(bytes, CHUNK_BYTES))) {
      size += chunk.length;
      if (size > limit) break;
    }
  }
  if (size > limit) throw tooLarge(name);
  return size;
}
