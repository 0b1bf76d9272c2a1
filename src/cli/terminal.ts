import { fstatSync, writeFileSync } from "node:fs";
import stringWidth from "string-width";

/** Characters that move the cursor, start an escape sequence, or reorder the rest of a line. */
const CONTROLS = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Makes a user's text safe for one line of a terminal, by spelling out its control characters as JSON does. */
export function printable(text: string): string {
  return text.replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** One line of JSON. `JSON.stringify` alone lets DEL and the C1 controls through. */
export function jsonLine(value: unknown): string {
  return `${printable(JSON.stringify(value))}\n`;
}

/** Writes to standard output. Gives false if a slow reader has yet to catch up. */
export function emit(text: string): boolean {
  const { stdout } = process;
  if (!fstatSync(stdout.fd).isFile()) return stdout.write(text);
  // Node's stream takes a write that a full disk cut short for a whole one, and the command would seem to succeed.
  try {
    writeFileSync(stdout.fd, text);
  } catch (error) {
    stdout.emit("error", error);
  }
  return true;
}

/** Writes results to standard output. */
export function print(lines: string[]): void {
  emit(lines.map((line) => `${printable(line)}\n`).join(""));
}

/** Writes progress or an error to standard error. */
export function tell(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

/** Lines up cells in columns: the first to the left, the rest to the right. */
export function tableLines(rows: string[][]): string[] {
  const cells = rows.map((row) => row.map(printable).map((text) => ({ text, width: stringWidth(text) })));
  const widths = cells[0].map((_, column) => cells.reduce((most, row) => Math.max(most, row[column].width), 0));
  return cells.map((row) =>
    row
      .map(({ text, width }, column) => {
        const padding = " ".repeat(widths[column] - width);
        return column === 0 ? text + padding : padding + text;
      })
      .join("  ")
      .trimEnd(),
  );
}
