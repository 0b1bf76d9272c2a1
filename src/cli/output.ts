import { once } from "node:events";
import { emit, printable } from "./terminal";

const BUFFER_LENGTH = 1 << 16;

/** Writes to standard output, and waits while a slow reader catches up, so that nothing piles up in memory. */
export async function write(text: string): Promise<void> {
  if (!emit(text)) await once(process.stdout, "drain");
}

export async function writeAll(pieces: Iterable<string>): Promise<void> {
  let buffer = "";
  for (const piece of pieces) {
    buffer += piece;
    if (buffer.length < BUFFER_LENGTH) continue;
    await write(buffer);
    buffer = "";
  }
  await write(buffer);
}

/** On a terminal, a cell's control characters would act on the screen. In a file or a pipe they stay as they are. */
export function csvForOutput(csv: string): string {
  return process.stdout.isTTY ? csv.split("\n").map(printable).join("\n") : csv;
}
