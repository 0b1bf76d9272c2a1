import type { DecodedText } from "../decode";
import { InputError } from "../input-error";
import { areLabelWords } from "../labels";
import { MAX_BYTES, tooLarge } from "../limits";
import type { FileOptions } from "../read-options";
import { inBatches, parsedAs, type RowStream } from "../rows";
import { peek } from "../streams";
import { readGrid } from "./grid";
import { isRecord, RecordColumns } from "./records";

const STRING_OR_SPECIAL_NUMBER =
  /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.eE+-])-?[\d.]{16,}(?![\d.eE])|\bNaN\b|-?\bInfinity\b/g;

const STRING_OR_TRAILING_COMMA = /("[^"\\]*(?:\\.[^"\\]*)*"?)|,(?=\s*[\]}])/g;

function quoteIfInexact(token: string): string {
  if (token === "NaN") return "null";
  const isExact =
    token.startsWith('"') || (token.includes(".") && String(Number(token)) === token.replace(/\.?0+$/, ""));
  return isExact ? token : `"${token}"`;
}

/**
 * `JSON.parse`, but numbers too long for a double keep their digits, and trailing commas and Python's NaN and Infinity
 * parse. Undefined if invalid.
 */
export function parseJson(text: string, allowsRepair = true): unknown {
  const safe = /[:,[]\s*(-?[\d.]{16}|NaN|-?Infinity)/.test(text)
    ? text.replace(STRING_OR_SPECIAL_NUMBER, quoteIfInexact)
    : text;
  try {
    return JSON.parse(safe);
  } catch {
    const mayRepair = allowsRepair && /,\s*[\]}]/.test(text);
    return mayRepair ? parseJson(text.replace(STRING_OR_TRAILING_COMMA, "$1"), false) : undefined;
  }
}

/** Removes the comment lines above, and the Markdown fence around, JSON that was copied from a page. */
export function unwrapJson(text: string): string {
  const unwrapped = text.replace(/^\s*((\/\/|```).*[\r\n]\s*)+/, "");
  return unwrapped.length < text.length ? unwrapped.replace(/```\s*$/, "") : text;
}

export async function readJson(name: string, text: DecodedText, options: FileOptions): Promise<RowStream> {
  const { head, ended } = await peek(text.chunks, MAX_BYTES);
  if (!ended) throw tooLarge(name);
  const source = unwrapJson(head.splice(0).join(""));
  // jq and database exports write indented objects one after another.
  const document = parseJson(/^\}\s*\{/m.test(source) ? `[${source.replace(/^\}(?=\s*\{)/gm, "},")}]` : source);
  if (document === undefined) throw new InputError(`${name} is not valid JSON, or is cut off; export it again.`);
  const records = findRecords(document);
  if (records.length === 0) throw new InputError(`${name} is empty of records; it should hold a list of objects.`);
  const parsing = parsedAs("json", { encoding: text.encoding });
  // spaCy's pairs of a text and {"cats": …} are records, not a grid.
  if (records.every(Array.isArray) && !records[0].some(isRecord))
    return { ...readGrid(name, records, parsing, options), notes: text.notes };
  const columns = new RecordColumns(name);
  const rows = records.map((record, i) => ({ line: i + 1, cells: columns.cells(record) }));
  return { name, parsing, header: columns.header, above: [], batches: inBatches(rows), notes: text.notes };
}

/** A list, a list inside a wrapper such as {"data": [...]}, or one of the layouts that pandas writes. */
function findRecords(document: unknown): unknown[] {
  if (!isRecord(document)) return Array.isArray(document) ? document : [];
  const { columns, data } = document;
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray)) {
    return data.map((values) => Object.fromEntries(columns.map((column, i) => [column, values[i]])));
  }
  const entries = Object.entries(document);
  const wrapped = longestListOfRecords(document, 3);
  if (wrapped.length > 0) return wrapped;
  const parts = entries.map(([, part]) => part);
  if (parts.every(Array.isArray) && areLabelWords(Object.keys(document))) {
    return entries.flatMap(([label], i) => parts[i].map((text: unknown) => ({ text, label })));
  }
  if (!parts.every((part) => isRecord(part) || Array.isArray(part))) return [document];
  const keys = [...new Set(parts.flatMap((part) => Object.keys(part)))];
  const isByColumn = keys.every((key) => /^\d+$/.test(key)) || keys.length > parts.length;
  if (!isByColumn) return parts;
  return keys.map((key) => Object.fromEntries(entries.map(([column], i) => [column, Reflect.get(parts[i], key)])));
}

function longestListOfRecords(value: unknown, depth: number): unknown[] {
  if (Array.isArray(value)) return typeof value[0] === "object" && value[0] !== null ? value : [];
  if (!isRecord(value) || depth === 0) return [];
  const lists = Object.entries(value).map(([part, inner]) => ({ part, list: longestListOfRecords(inner, depth - 1) }));
  const longest = lists.reduce<unknown[]>((most, { list }) => (list.length > most.length ? list : most), []);
  const keysOf = ([first]: unknown[]): string => (isRecord(first) ? Object.keys(first).sort().join() : "");
  const alike = lists.filter(({ list }) => keysOf(list) !== "" && keysOf(list) === keysOf(longest));
  // Lists of one shape, such as {"train": […], "test": […]}, are one table.
  return alike.length > 1
    ? alike.flatMap(({ part, list }) => list.map((record) => ({ part, ...(record as object) })))
    : longest;
}
