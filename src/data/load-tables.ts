import { deriveLabels } from "./annotations/derived-labels";
import type { Role } from "./dataset";
import { dropCopies, labelByFileName, namesAClass, roleInName } from "./file-names";
import { type DataFile, groupDocuments } from "./formats/documents";
import { findColumn } from "./guess-columns";
import { InputError } from "./input-error";
import { MAX_BYTES, MAX_ROWS, tooLarge, tooManyRows } from "./limits";
import { openFileRows } from "./open-rows";
import { pairTables } from "./paired-files";
import type { FileOptions, InputFile, ReadOptions, RowOptions } from "./read-options";
import { distinctNames } from "./rows";
import { readTable, type Table } from "./table";
import { unpack } from "./unpack";

export interface LoadedTable {
  table: Table;
  role: Role;
}

// Keyed by the caller's bytes, so that what was read lives exactly as long as the file is held.
const unpacked = new WeakMap<Uint8Array, { name: string; files: DataFile[]; size: number }>();
const parsed = new WeakMap<Uint8Array, Map<"guessed" | "lines", { key: string; table: Table }>>();

/** The options that hold for one file. */
export function optionsFor(name: string, options: ReadOptions): FileOptions {
  const own = options.files && Object.hasOwn(options.files, name) ? options.files[name] : {};
  const entries = [...Object.entries(options), ...Object.entries(own)];
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

export async function loadTables(
  inputs: InputFile[],
  options: ReadOptions,
  onProgress: (share: number) => void,
): Promise<LoadedTable[]> {
  if (inputs.length === 0) throw new InputError("No file was given; choose one with a text and a label in each row.");
  const files = await unpackAll(inputs);
  const total = files.reduce((sum, file) => sum + file.bytes.length, 0);
  const tables: Table[] = [];
  let done = 0;
  for (const file of files) {
    const report = (share: number): void => onProgress((done + share * file.bytes.length) / total);
    const mayBeList = files.length > 1 && namesAClass(file.name);
    tables.push(await parse(file, "guessed", { ...optionsFor(file.name, options), mayBeList }, report));
    done += file.bytes.length;
  }

  const filesByName = new Map(files.map((file) => [file.name, file]));
  const fileOf = (table: Table): InputFile => filesByName.get(table.name) as InputFile;
  const asLines: FileOptions = { separator: "none", quoting: "none", headerLine: 0 };
  const givenRole = (table: Table): Role | undefined => optionsFor(table.name, options).role ?? fileOf(table).role;
  // Files that the user has given different roles are all wanted.
  const distinct = new Set(tables.map(givenRole)).size === 1 ? dropCopies(tables) : tables;
  const paired = await pairTables(labelByFileName(distinct), (table) =>
    parse(fileOf(table), "lines", { ...asLines, ...optionsFor(table.name, options) }),
  );
  let rows = 0;
  for (const table of paired) {
    rows += table.length;
    if (rows > MAX_ROWS) throw tooManyRows(table.name);
  }
  onProgress(1);
  return assignRoles(paired, givenRole);
}

async function unpackAll(inputs: InputFile[]): Promise<DataFile[]> {
  const files: DataFile[] = [];
  let size = 0;
  const { directories, otherFiles } = groupDocuments(inputs);
  for (const input of [...directories, ...otherFiles]) {
    const { name, bytes, role } = input;
    let contents = unpacked.get(bytes);
    if (contents?.name !== name || "documents" in input)
      contents = { name, ...(await unpack(input, MAX_BYTES - size)) };
    unpacked.set(bytes, contents);
    size += contents.size;
    if (size > MAX_BYTES) throw tooLarge(name);
    for (const file of contents.files) files.push({ ...file, role });
  }
  const names = distinctNames(files.map((file) => file.name));
  return files.map((file, i) => ({ ...file, name: names[i] }));
}

async function parse(
  file: DataFile,
  way: "guessed" | "lines",
  options: RowOptions,
  onProgress?: (share: number) => void,
): Promise<Table> {
  const { name, bytes, documents } = file;
  const key = JSON.stringify([
    name,
    documents?.length,
    options.encoding,
    options.separator,
    options.quoting,
    options.headerLine,
    options.sheet,
    options.mayBeList,
  ]);
  const known = parsed.get(bytes) ?? new Map();
  parsed.set(bytes, known);
  if (known.get(way)?.key !== key || mayNeedOtherSheet(known.get(way).table, options)) {
    known.delete(way);
    const rows = await openFileRows(file, options, MAX_ROWS, onProgress);
    known.set(way, { key, table: deriveLabels(await readTable(rows)) });
  }
  return known.get(way).table;
}

/** The sheet is guessed from the chosen columns, which are not in the cache key. */
function mayNeedOtherSheet({ parsing, columns }: Table, { textColumns = [], labelColumn }: RowOptions): boolean {
  const chosen = labelColumn === undefined ? textColumns : [...textColumns, labelColumn];
  return parsing.sheets.length > 1 && chosen.some((name) => findColumn(columns, name) < 0);
}

/** Names such as train.csv, dev.csv and test.csv give roles, provided that one of the files is named for training. */
function assignRoles(tables: Table[], givenRole: (table: Table) => Role | undefined): LoadedTable[] {
  const useNames = tables.some((table) => (givenRole(table) ?? roleInName(table.name)) === "train");
  return tables.map((table) => ({
    table,
    role: givenRole(table) ?? (useNames ? roleInName(table.name) : undefined) ?? "train",
  }));
}
