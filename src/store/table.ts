import { toCsv } from "../basics/csv";
import { renderLatex } from "./latex-table";
import { type Cell, escapedText, hasSpread, isScore, oneLine, type Table } from "./table-text";

export const TABLE_FORMATS = ["csv", "markdown", "latex"] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];

/** Each number has a column of its own, and is not rounded. */
function csv({ columns, rows }: Table): string {
  const fields = columns.flatMap(({ title }, c): (Cell | undefined)[][] => {
    const cells = rows.map((row) => row[c]);
    if (!cells.some(isScore)) return [[title, ...cells]];
    const parts = ["value", "low", "high", ...(cells.some(hasSpread) ? (["spread"] as const) : [])] as const;
    return parts.map((part) => [
      part === "value" ? title : `${title} ${part}`,
      ...cells.map((cell) => (isScore(cell) ? cell[part] : null)),
    ]);
  });
  return toCsv(fields[0].map((_, line) => fields.map((field) => String(field[line] ?? ""))));
}

function markdown(table: Table): string {
  const escaped = (text: string): string => oneLine(text).replace(/[\\`*_[\]<>|&~$#]/g, "\\$&");
  const [header, ...rows] = escapedText(table, escaped);
  const rule = table.columns.map(({ digits }) => (digits === undefined ? "---" : "---:"));
  const lines = [header, rule, ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  return `${lines.join("\n")}\n\n${escaped(table.caption)}\n`;
}

export function renderTable(table: Table, format: TableFormat): string {
  return { csv, markdown, latex: renderLatex }[format](table);
}
