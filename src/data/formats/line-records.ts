import { type DecodedText, wholeLines } from "../decode";
import { formatLabels } from "../labels";
import { cellTooLong, endsEarly, MAX_ROW_LENGTH } from "../limits";
import { isBlank, parsedAs, type Row, type RowStream, SAMPLE_ROWS } from "../rows";
import { peek } from "../streams";
import { parseJson } from "./json";
import { RecordColumns } from "./records";
import { LINE_END } from "./row-splitter";

export function readJsonLines(name: string, text: DecodedText): Promise<RowStream> {
  const columns = new RecordColumns(name);
  return readLines(name, text, "jsonl", columns.header, (source) => {
    const record = parseJson(source.trimEnd().replace(/,$/, ""));
    return record === undefined ? null : columns.cells(record);
  });
}

const LEADING_LABELS = /^\s*(?:__label__\S*\s*(?:,\s)?)+/;
const TRAILING_LABELS = /(?<!\s)(?:\s+__label__\S*)+\s*$/;

export function readFastText(name: string, text: DecodedText): Promise<RowStream> {
  return readLines(name, text, "fasttext", ["text", "label"], (source) => {
    const marks = (LEADING_LABELS.exec(source) ?? TRAILING_LABELS.exec(source))?.[0] ?? "";
    const labels = [...marks.matchAll(/__label__(\S*)/g)].map((match) => match[1]);
    return [source.replace(marks, ""), formatLabels(labels)];
  });
}

async function readLines(
  name: string,
  text: DecodedText,
  format: "jsonl" | "fasttext",
  header: string[],
  toCells: (source: string) => string[] | null,
): Promise<RowStream> {
  const parsing = parsedAs(format, { encoding: text.encoding });

  async function* batches(): AsyncGenerator<Row[]> {
    let line = 0;
    let endsMidLine = false;
    const onUnended = (): void => {
      endsMidLine = true;
    };
    for await (const piece of wholeLines(text.chunks, MAX_ROW_LENGTH, () => cellTooLong(name, line + 1), onUnended)) {
      const rows: Row[] = [];
      for (const source of piece.split(LINE_END).slice(0, -1)) {
        line++;
        if (isBlank(source)) continue;
        const cells = toCells(source);
        if (!cells && endsMidLine && source.startsWith("{")) throw endsEarly(name, line);
        rows.push(cells ? { line, cells } : { line, cells: [], unreadable: source });
      }
      yield rows;
    }
    parsing.encoding = text.encoding;
  }

  // Reading ahead fills the header.
  const { all } = await peek(batches(), SAMPLE_ROWS);
  return { name, parsing, header, above: [], batches: all, notes: text.notes };
}
