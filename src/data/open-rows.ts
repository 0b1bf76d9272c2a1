import type { AsyncBuffer } from "hyparquet";
import { decodeText } from "./decode";
import { gunzip, listZip, unzip } from "./formats/archives";
import { readDelimited } from "./formats/delimited";
import { type DataFile, readDocuments } from "./formats/documents";
import { parseJson, readJson, unwrapJson } from "./formats/json";
import { readFastText, readJsonLines } from "./formats/line-records";
import { LINE_END } from "./formats/row-splitter";
import { identify, refuseUnsupportedText, SIGNATURE_LENGTH } from "./formats/signatures";
import { InputError } from "./input-error";
import { MAX_BYTES, tooLarge } from "./limits";
import type { RowOptions } from "./read-options";
import { isBlank, type RowStream } from "./rows";
import { concatenate, peek, slices } from "./streams";

export interface ByteSource {
  name: string;
  chunks: AsyncIterable<Uint8Array>;
  /** Only for a file that can be read at any place. */
  seekable?: () => Promise<AsyncBuffer | undefined>;
}

/** The slices in which bytes that are already in memory are read. */
export const CHUNK_BYTES = 1 << 18;

/** Reads a file of any supported format but an archive of files. Text, gzip and seekable Parquet stream in flat memory. */
export async function openRows(source: ByteSource, options: RowOptions, maxRows: number): Promise<RowStream> {
  const { name, chunks } = source;
  const { head, all } = await peek(chunks, SIGNATURE_LENGTH);
  const kind = identify(name, concatenate(head));
  if (kind === "text") return readText(name, all, options);
  if (kind === "gzip") return openRows({ name, chunks: gunzip(name, all) }, options, maxRows);
  if (kind === "parquet") {
    const file = (await source.seekable?.()) ?? new Uint8Array(await collect({ name, chunks: all })).buffer;
    return (await import("./formats/parquet")).readParquet(name, file, maxRows);
  }

  const bytes = await collect({ name, chunks: all });
  const parts = listZip(name, bytes);
  if (!isWorkbook(parts)) throw new InputError(`${name} is an archive inside an archive; unpack it first.`);
  const wanted = new Map([...parts].filter(([path]) => /\.(xml|rels)$/.test(path)));
  return (await import("./formats/xlsx")).readXlsx(name, unzip(name, bytes, wanted, MAX_BYTES), options);
}

export function openFileRows(
  { name, bytes, documents }: DataFile,
  options: RowOptions,
  maxRows: number,
  onProgress?: (fraction: number) => void,
): Promise<RowStream> {
  if (documents) return readDocuments(name, documents, options);
  return openRows({ name, chunks: slices(bytes, CHUNK_BYTES, onProgress) }, options, maxRows);
}

export function isWorkbook(parts: Map<string, number>): boolean {
  return parts.has("xl/workbook.xml");
}

export async function collect({ name, chunks }: ByteSource): Promise<Uint8Array> {
  const { head, ended } = await peek(chunks, MAX_BYTES + 1);
  if (!ended) throw tooLarge(name);
  return concatenate(head);
}

async function readText(name: string, bytes: AsyncIterable<Uint8Array>, options: RowOptions): Promise<RowStream> {
  const text = decodeText(name, bytes, options.encoding);
  const { head, all } = await peek(text.chunks, 100_000);
  text.chunks = all;
  const opening = head.join("").trimStart();
  if (options.separator) return readDelimited(name, text, options);
  refuseUnsupportedText(name, opening);
  const lines = opening.split(LINE_END, 100).filter((line) => !isBlank(line));
  const mostly = (test: (line: string) => boolean): boolean => lines.filter(test).length > lines.length / 2;
  const isRecord = (line: string): boolean => /^\s*[[{]/.test(line) && parseJson(line) !== undefined;
  if (mostly((line) => /(^|\s)__label__/.test(line))) return readFastText(name, text);
  if (lines.length > 1 && (isRecord(lines[0]) || mostly(isRecord))) return readJsonLines(name, text);
  const isJson = /^(\{\s*("[^"\n]*"\s*:|\}\s*$)|\[\s*(\{\s*["}]|\[\s*["\d-]|\]\s*$|"[^\n]*"\s*(,|\]\s*$)))/.test(
    unwrapJson(opening),
  );
  return isJson ? readJson(name, text, options) : readDelimited(name, text, options);
}
