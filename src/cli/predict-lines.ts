import type { ByteSource } from "../lab/inspect";
import type { ScoredLine } from "../lab/score-lines";
import type { Classifier } from "./model-file";
import { write } from "./output";
import { jsonLine, printable } from "./terminal";

/** The object is copied and not rewritten, which would round its 64-bit ids. A raw tab in JSON is only spacing. */
function withRow({ line, prediction }: ScoredLine): string {
  return `{"row":${printable(line.replace(/[\t\r]/g, " "))},${jsonLine(prediction).slice(1)}`;
}

/** `predict --lines`: a stage for a pipe, such as Spark's. */
export async function predictLines(classifier: Classifier, source: ByteSource, fields?: string[]): Promise<void> {
  const { scoreLines } = await import("../lab/score-lines");
  for await (const lines of scoreLines(classifier, source, fields)) {
    await write(lines.map((scored) => (fields ? withRow(scored) : jsonLine(scored.prediction))).join(""));
  }
}
