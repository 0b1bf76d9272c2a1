import { gzipSync, strToU8, zipSync } from "fflate";
import { parquetWriteBuffer } from "hyparquet-writer";
import writeXlsx from "write-excel-file/node";
import { inspectData, openData, usableRows } from "../../lab/inspect";
import type { InputFile, ReadOptions } from "../read-options";

export type Grid = string[][];
export type Content = string | Uint8Array;

export function file(content: Content, name = "data.csv"): InputFile {
  return { name, bytes: typeof content === "string" ? strToU8(content) : content };
}

function asFiles(input: Content | InputFile[]): InputFile[] {
  return Array.isArray(input) ? input : [file(input)];
}

export const open = (input: Content | InputFile[], options?: ReadOptions) => openData(asFiles(input), options);

export async function summaryOf(input: Content | InputFile[], options?: ReadOptions) {
  return (await inspectData(asFiles(input), options)).summary;
}

/** The usable rows, as [text, label]. */
export async function read(input: Content | InputFile[], options?: ReadOptions): Promise<Grid> {
  return [...usableRows((await open(input, options)).dataset)].map(({ text, label }) => [text, label]);
}

const THINGS = "coat scarf dress jacket belt skirt blazer jumper shirt hat boots bag".split(" ");

/** Twelve reviews, as [text, label]. */
export const REVIEWS: Grid = THINGS.map((thing, i) =>
  i % 2 ? [`My ${thing} tore within a week`, "negative"] : [`Such a lovely ${thing} for the price`, "positive"],
);
export const TABLE: Grid = [["text", "label"], ...REVIEWS];

export function csv(grid: Grid, { separator = ",", lineEnd = "\n", quoteAll = false } = {}): string {
  const cell = (text: string) =>
    quoteAll || text.includes(separator) || /["\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  return grid.map((row) => row.map(cell).join(separator) + lineEnd).join("");
}

export function records([header, ...rows]: Grid) {
  return rows.map((row) => Object.fromEntries(header.map((name, i) => [name, row[i]])));
}

export function jsonLines(grid: Grid): string {
  return records(grid)
    .map((record) => `${JSON.stringify(record)}\n`)
    .join("");
}

export function parquet([header, ...rows]: Grid): Uint8Array {
  const columnData = header.map((name, i) => ({ name, data: rows.map((row) => row[i]), type: "STRING" as const }));
  return new Uint8Array(parquetWriteBuffer({ columnData, rowGroupSize: 5 }));
}

export async function xlsx(sheets: Record<string, unknown[][]>): Promise<Uint8Array> {
  const list = Object.entries(sheets).map(([sheet, data]) => ({ sheet, data, dateFormat: "yyyy-mm-dd" }));
  return new Uint8Array(await writeXlsx(list).toBuffer());
}

export const gzip = (text: string) => gzipSync(strToU8(text));

export function zip(members: Record<string, Content>): Uint8Array {
  return zipSync(Object.fromEntries(Object.entries(members).map(([name, content]) => [name, file(content).bytes])));
}
