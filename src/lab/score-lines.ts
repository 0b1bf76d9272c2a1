import { z } from "zod";
import { joinText } from "../data/choose-columns";
import { decodeText } from "../data/decode";
import { parseJson } from "../data/formats/json";
import { InputError } from "../data/input-error";
import { cellTooLong, MAX_ROW_LENGTH } from "../data/limits";
import type { ByteSource } from "../data/open-rows";
import { quote } from "../data/wording";
import type { Classifier } from "../models/architecture";
import { type NamedPrediction, predictTexts, withClassNames } from "./predict";

export interface ScoredLine {
  line: string;
  prediction: NamedPrediction;
}

const recordSchema = z.record(z.string(), z.unknown());

/** Only a line feed ends a line, as in the programs that count on one answer for each. A blank line is a line. */
async function* linesOf({ name, chunks }: ByteSource): AsyncGenerator<string[]> {
  let held = "";
  for await (const chunk of decodeText(name, chunks, "utf-8").chunks) {
    const lines = chunk.split("\n");
    lines[0] = held + lines[0];
    held = lines.pop() ?? "";
    if (held.length > MAX_ROW_LENGTH) throw cellTooLong(name);
    yield lines;
  }
  if (held) yield [held];
}

function textInFields(line: string, number: number, fields: string[]): string {
  const { data: record } = recordSchema.safeParse(parseJson(line));
  if (!record) throw new InputError(`Line ${number} is not a JSON object: leave out --text if each line is a text.`);
  const texts = fields.map((field) => {
    const value = Object.hasOwn(record, field) ? record[field] : undefined;
    if (value === null) return "";
    if (value !== undefined && typeof value !== "object") return String(value);
    throw new InputError(`Line ${number} has no text in ${quote(field)}: check the name, and write no text as null.`);
  });
  return joinText([...texts.keys()], (field) => texts[field]);
}

/**
 * One prediction for every line, in order. Nothing is guessed from the content, so any part of a file scores as it does
 * in the whole. A line is a text or, with `fields`, a JSON object that has its text in those.
 */
export async function* scoreLines(
  classifier: Classifier,
  source: ByteSource,
  fields?: string[],
): AsyncGenerator<ScoredLine[]> {
  let number = 0;
  for await (const ended of linesOf(source)) {
    const lines = ended.map((line) => line.replace(/\r$/, ""));
    const texts = fields ? lines.map((line) => textInFields(line, ++number, fields)) : lines;
    const predictions = await predictTexts(classifier, texts);
    yield lines.map((line, i) => ({ line, prediction: withClassNames(classifier.classes, predictions[i]) }));
  }
}
