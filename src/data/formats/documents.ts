/** A directory for each class, with a file for each text. */

import { decodeFiles } from "../decode";
import { roleInName } from "../file-names";
import type { InputFile, ParseOptions } from "../read-options";
import { inBatches, parsedAs, type RowStream } from "../rows";

/** A file or, with `documents`, a directory of class directories, whose `bytes` are those of its first document. */
export interface DataFile extends InputFile {
  documents?: InputFile[];
}

/** A .txt file, or one that is named by a number alone, as in 20 Newsgroups. */
const DOCUMENT_PATH = /^(?:(.*)[/\\])?([^/\\.][^/\\]*)[/\\]([^/\\.][^/\\]*\.txt|\d+)$/i;
const UNLABELLED_DIRECTORY = /^(unsup|unlabell?ed)$/i;
const MIN_CLASS_DOCUMENTS = 3;
const SAMPLE_DOCUMENTS = 20;

function splitPath(path: string): { parent: string; className: string } | undefined {
  const match = DOCUMENT_PATH.exec(path);
  return match && !roleInName(match[2]) ? { parent: match[1] ?? ".", className: match[2] } : undefined;
}

/** The paths that are laid out as documents, by the parent of their class directories. */
export function findDocumentPaths(paths: string[]): Map<string, string[]> {
  const parents = new Map<string, Map<string, string[]>>();
  for (const path of paths) {
    const parts = splitPath(path);
    if (!parts) continue;
    const classes = parents.get(parts.parent) ?? new Map<string, string[]>();
    const members = classes.get(parts.className) ?? [];
    members.push(path);
    parents.set(parts.parent, classes.set(parts.className, members));
  }
  const isClass = (members: string[]): boolean =>
    members.length >= MIN_CLASS_DOCUMENTS && members.filter(roleInName).length < members.length / 2;
  return new Map(
    [...parents]
      .map(([parent, classes]): [string, string[][]] => [parent, [...classes.values()]])
      .filter(([, classes]) => classes.filter(isClass).length > 1)
      .map(([parent, classes]) => [parent, classes.flat()]),
  );
}

/** True for a file whose first lines each have the same number of one separator, or a fastText label. */
function isTable({ bytes }: InputFile): boolean {
  const lines = new TextDecoder().decode(bytes.subarray(0, 8192)).split("\n").slice(0, -1);
  const isRegular = (marker: string): boolean =>
    lines[0].includes(marker) && new Set(lines.map((line) => line.split(marker).length)).size === 1;
  return lines.length > 2 && ["\t", ";", "|", ",", "__label__"].some(isRegular);
}

/** Gathers the files that hold one text each into a `DataFile` for each parent directory. */
export function groupDocuments(files: InputFile[]): { directories: DataFile[]; otherFiles: InputFile[] } {
  const filesByName = new Map(files.map((file) => [file.name, file]));
  const directories: DataFile[] = [];
  for (const [name, paths] of findDocumentPaths([...filesByName.keys()])) {
    const documents = paths.map((path) => filesByName.get(path) as InputFile);
    const sample = documents.slice(0, SAMPLE_DOCUMENTS);
    if (sample.filter(isTable).length < sample.length / 2) directories.push({ ...documents[0], name, documents });
  }
  const grouped = new Set(directories.flatMap(({ documents }) => documents));
  return { directories, otherFiles: files.filter((file) => !grouped.has(file)) };
}

export async function readDocuments(name: string, documents: InputFile[], options: ParseOptions): Promise<RowStream> {
  const contents = documents.map(({ bytes }) => bytes);
  const { texts, encoding, notes } = await decodeFiles(name, contents, options.encoding);
  const rows = documents.map((document, i) => {
    const className = splitPath(document.name)?.className ?? "";
    const path = document.name.split(/[/\\]/).slice(-2).join("/");
    return { line: i + 1, cells: [path, texts[i].trimEnd(), UNLABELLED_DIRECTORY.test(className) ? "" : className] };
  });
  const parsing = parsedAs("directory", { encoding });
  return { name, parsing, header: ["file", "text", "label"], above: [], batches: inBatches(rows), notes };
}
