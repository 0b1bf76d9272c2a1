import Papa from "papaparse";
import { labelKey } from "../labels";
import { cellTooLong, MAX_CLASSES, MAX_ROW_LENGTH } from "../limits";
import type { Quoting, Separator } from "../read-options";
import type { Row } from "../rows";

export interface Dialect {
  separator: Separator;
  quoting: Quoting;
  /** True if spaces follow each separator, and belong to no cell. */
  padded: boolean;
}

/** What a sound row of the table looks like. */
export interface RowShape {
  width: number;
  /** The column with the longest texts. */
  textColumn: number;
  /** A column with few values, such as the label, and the keys of those seen so far. */
  marker: { column: number; keys: Set<string> } | null;
}

/** U+FFFF is no character, so it separates nothing. */
export const SEPARATOR_CHARACTERS: Record<Separator, string> = {
  tab: "\t",
  pipe: "|",
  semicolon: ";",
  comma: ",",
  none: "\uffff",
};

/** After so many quoted line breaks and no stray quote, another is likelier than a first stray. */
const TRUSTED_FROM = 3;

const LINE = /([^\r\n]*)(?:\r\n?|\n)/y;
export const LINE_END = /\r\n?|\n/;

/**
 * Finds where rows end, which PapaParse gets wrong with mixed line ends or a stray quote, and numbers their lines.
 * PapaParse then cuts the rows into cells.
 */
export class RowSplitter {
  line = 1;
  /** The lines of rows that were read in spite of a stray quote. */
  readonly strayQuotes: number[] = [];
  /** The lines of rows whose text held the separator without quotes. */
  readonly rejoined: number[] = [];
  /** The row whose quoted cell is still open where the text ends, and whether its line is a sound row as typed. */
  unclosed: { line: number; isSound: boolean } | null = null;

  private held = "";
  private multilineRows = 0;
  private readonly delimiter: string;
  private readonly wellFormed: RegExp;
  private readonly stillOpen: RegExp;
  private readonly cellAndPadding: RegExp;

  constructor(
    private readonly name: string,
    private readonly dialect: Dialect,
    private readonly shape?: RowShape,
  ) {
    this.delimiter = SEPARATOR_CHARACTERS[dialect.separator];
    const next = `[${this.delimiter}]${dialect.padded ? " *(?! )" : ""}`;
    const opened =
      dialect.quoting === "doubled" ? '"[^"]*(?:""[^"]*)*' : String.raw`"[^"]*(?:(?<=\\)"[^"]*)*(?!(?<=\\)")`;
    const cell = String.raw`(?:${opened}" *|(?!")[^${this.delimiter}\r\n]*)`;
    this.wellFormed =
      dialect.quoting === "none" ? LINE : new RegExp(String.raw`(${cell}(?:${next}${cell})*)(?:\r\n?|\n)`, "y");
    this.stillOpen = new RegExp(`(?:${cell}${next})*${opened}$`, "y");
    this.cellAndPadding = new RegExp(
      `(${dialect.quoting === "none" ? `[^${this.delimiter}]*` : cell}[${this.delimiter}]) *`,
      "gy",
    );
  }

  /**
   * Takes whole lines. A row whose quoted cell is still open is held back, unless these lines are the last.
   * So are the rows after the first `maxRowCount`.
   */
  split(lines: string, isLast: boolean, maxRowCount = Number.POSITIVE_INFINITY): Row[] {
    const text = this.held + lines;
    const rows: Row[] = [];
    const uncut: Row[] = [];
    const sources: string[] = [];
    let position = 0;
    while (position < text.length && rows.length < maxRowCount) {
      // An empty line is a row of a list, but no row of a table.
      if (this.shape && this.shape.width > 1 && (text[position] === "\n" || text[position] === "\r")) {
        position += text.startsWith("\r\n", position) ? 2 : 1;
        this.line++;
        continue;
      }
      let match = matchAt(this.wellFormed, text, position);
      const spanned = match && LINE_END.test(match[1]) ? match[1].split(LINE_END) : null;
      if (match && !(spanned && this.areSwallowedRows(spanned))) {
        if (spanned) this.multilineRows++;
        const row = { line: this.line, cells: [] };
        rows.push(row);
        uncut.push(row);
        sources.push(this.dialect.padded ? match[1].replace(this.cellAndPadding, "$1") : match[1]);
        this.line += spanned?.length ?? 1;
      } else {
        const isOpen = !match && matchAt(this.stillOpen, text, position) !== null;
        if (isOpen && !isLast && text.length - position <= MAX_ROW_LENGTH) break;
        match = matchAt(LINE, text, position) as RegExpExecArray;
        const cells = this.cutStrayLine(match[1]);
        if (isOpen && this.shape && this.shape.width > 1) {
          const isSound = this.isSound(cells);
          if (isLast) this.unclosed ??= { line: this.line, isSound };
          else if (!isSound) throw cellTooLong(this.name, this.line);
        }
        this.strayQuotes.push(this.line);
        rows.push({ line: this.line++, cells });
      }
      position += match[0].length;
    }
    this.held = text.slice(position);
    this.cut(sources).forEach((cells, i) => {
      uncut[i].cells = cells;
    });
    if (this.shape) for (const row of rows) this.fit(row, this.shape);
    return rows;
  }

  private cut(rows: string[]): string[][] {
    // PapaParse reads no row from an empty string, so an extra first one is added and dropped.
    return Papa.parse<string[]>(["", ...rows].join("\n"), {
      delimiter: this.delimiter,
      newline: "\n",
      escapeChar: this.dialect.quoting === "backslash" ? "\\" : '"',
      fastMode: this.dialect.quoting === "none" || undefined,
    }).data.slice(1);
  }

  /** Quotes are taken as typed, unless only PapaParse's lenient reading gives the right number of cells. */
  private cutStrayLine(line: string): string[] {
    const asTyped = line.split(this.delimiter);
    if (asTyped.length === this.shape?.width) return asTyped;
    const [lenient] = this.cut([line]);
    return lenient.length === this.shape?.width ? lenient : asTyped;
  }

  /** Whether the lines of a well-formed quoted cell are really rows of their own, between two stray quotes. */
  private areSwallowedRows(lines: string[]): boolean {
    const { separator, padded } = this.dialect;
    if (this.multilineRows >= TRUSTED_FROM && this.strayQuotes.length === 0) return false;
    const isProse = separator !== "tab" && !padded && lines[0].includes(`${this.delimiter} `);
    return !isProse && lines.every((line) => this.isSound(line.split(this.delimiter)));
  }

  private isSound(cells: string[]): boolean {
    if (!this.shape || this.shape.width < 2 || cells.length !== this.shape.width) return false;
    const { marker } = this.shape;
    return marker ? marker.keys.has(labelKey(cells[marker.column])) : this.dialect.separator === "tab";
  }

  /** Learns the marker's values from a sound row, and puts a text that fell apart at its separators together. */
  private fit(row: Row, { width, textColumn, marker }: RowShape): void {
    const surplus = row.cells.length - width;
    if (surplus === 0 && marker) {
      const cell = row.cells[marker.column];
      if (marker.keys.size < MAX_CLASSES && !marker.keys.has(cell)) marker.keys.add(labelKey(cell));
    } else if (surplus > 0 && row.cells.slice(width).join("").trim() !== "") {
      const pieces = row.cells.slice(textColumn, textColumn + surplus + 1);
      const text = pieces.join(this.delimiter + (this.dialect.padded ? " " : ""));
      const cells = row.cells.toSpliced(textColumn, surplus + 1, text);
      // The known value shows where the text ends, provided that no other column lies beyond the text.
      const isAnchored =
        marker && (marker.column > textColumn ? !this.isSound(row.cells.slice(0, width)) : textColumn === width - 1);
      const isProse = !marker && joinClauses(pieces, this.delimiter).length === 1;
      if (!isProse && !(isAnchored && this.isSound(cells))) return;
      row.cells = cells;
      this.rejoined.push(row.line);
    }
  }
}

/** In prose a space follows a comma. Joins each cell that starts with one to the cell before it. */
export function joinClauses(cells: string[], delimiter: string): string[] {
  const joined: string[] = [];
  for (const cell of cells) {
    if (joined.length > 0 && cell.startsWith(" ")) joined[joined.length - 1] += delimiter + cell;
    else joined.push(cell);
  }
  return joined;
}

function matchAt(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}
