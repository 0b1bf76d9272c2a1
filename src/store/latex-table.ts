import { escapedText, oneLine, type Table, tableText } from "./table-text";

const LATEX_NAMES: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  // At the start of a row, these would be read as part of the line break before it.
  "[": "{[}",
  "*": "{*}",
};

/** Characters of small type across the narrowest usual page, that of LaTeX's `article`. */
const PAGE_WIDTH = 88;
const COLUMN_GAP = 1.5;

/** Wider text is wrapped in a paragraph column. */
const MAX_COLUMN_WIDTH = 42;
/** Lines of small type on that page, and the characters in a line of the caption, whose lines are taller. */
const PAGE_LINES = 54;
const CAPTION_WIDTH = 70;
const CAPTION_LINE_HEIGHT = 1.3;
/** A tabular's header, rules and spacing. */
const TABULAR_LINES = 2;

/** The columns in runs that fit across a page. Each run repeats the first column, which names the rows. */
function columnRuns(widths: number[]): number[][] {
  const widthOf = (run: number[]): number =>
    run.reduce((sum, c) => sum + COLUMN_GAP + Math.min(MAX_COLUMN_WIDTH, widths[c]), 0);
  const runs = [[0]];
  for (let c = 1; c < widths.length; c++) {
    const run = runs[runs.length - 1];
    if (run.length === 1 || widthOf([...run, c]) <= PAGE_WIDTH) run.push(c);
    else runs.push([0, c]);
  }
  return runs;
}

interface Tabular {
  columns: number[];
  /** Indexes the text, whose row 0 is the header. */
  rows: number[];
}

/** Distributes the runs over pages, as a float cannot break. A run is split only if no page could hold it. */
function paginate(text: string[][], runs: number[][], caption: string): Tabular[][] {
  const pages: Tabular[][] = [[]];
  let usedLines = CAPTION_LINE_HEIGHT * Math.ceil(caption.length / CAPTION_WIDTH);
  function startPage(): void {
    pages.push([]);
    usedLines = CAPTION_LINE_HEIGHT;
  }
  for (const columns of runs) {
    // Wrapped lines are about nine tenths full.
    const countLines = (cell: string): number =>
      cell.length > MAX_COLUMN_WIDTH ? Math.ceil(cell.length / (0.9 * MAX_COLUMN_WIDTH)) : 1;
    const heights = text.slice(1).map((cells) => Math.max(...columns.map((c) => countLines(cells[c]))));
    const runLines = heights.reduce((sum, lines) => sum + lines, TABULAR_LINES);
    if (pages[0].length > 0 && usedLines + runLines > PAGE_LINES) startPage();
    let tabular: Tabular | undefined;
    heights.forEach((lines, index) => {
      if (tabular && usedLines + lines > PAGE_LINES) {
        startPage();
        tabular = undefined;
      }
      if (!tabular) {
        tabular = { columns, rows: [] };
        pages[pages.length - 1].push(tabular);
        usedLines += TABULAR_LINES;
      }
      tabular.rows.push(index + 1);
      usedLines += lines;
    });
  }
  return pages;
}

/** Needs no package. A table that is wider than the page goes on underneath, and a taller one in another float. */
export function renderLatex(table: Table): string {
  const escaped = (text: string): string =>
    oneLine(text).replace(/[\\~^<>|[*&%$#_{}]/g, (mark) => LATEX_NAMES[mark] ?? `\\${mark}`);
  const [plain, text] = [tableText(table), escapedText(table, escaped)];
  const widths = table.columns.map((_, c) => Math.max(...plain.map((cells) => cells[c].length)));
  function getAlignment(c: number): string {
    if (widths[c] > MAX_COLUMN_WIDTH) return `p{${(MAX_COLUMN_WIDTH / PAGE_WIDTH).toFixed(2)}\\linewidth}`;
    return table.columns[c].digits === undefined ? "l" : "r";
  }
  function renderTabular({ columns, rows }: Tabular): string {
    const [header, ...body] = [0, ...rows].map((row) => `${columns.map((c) => text[row][c]).join(" & ")} \\\\`);
    const opening = `\\begin{tabular}{${columns.map(getAlignment).join("")}}`;
    return [opening, "\\hline", header, "\\hline", ...body, "\\hline", "\\end{tabular}"].join("\n");
  }
  return paginate(plain, columnRuns(widths), table.caption)
    .flatMap((tabulars, page) => [
      "\\begin{table}",
      "\\centering",
      page === 0 ? `\\caption{${escaped(table.caption)}}` : "\\addtocounter{table}{-1}\\caption[]{(continued)}",
      "\\footnotesize\\setlength{\\tabcolsep}{3pt}",
      tabulars.map(renderTabular).join("\n\\par\\medskip\n"),
      "\\end{table}\n",
    ])
    .join("\n")
    .replaceAll("±", "$\\pm$");
}
