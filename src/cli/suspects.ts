import type { Command } from "commander";
import { countOf, ROLES, toCsv } from "../lab/inspect";
import type { Suspect } from "../lab/understand/types";
import { withLab } from "./model-file";
import { csvForOutput, writeAll } from "./output";
import { addTableOptions, openDataFromFlags, type TableFlags } from "./table-options";
import { jsonLine, tell } from "./terminal";
import { wholeNumber } from "./whole-number";

interface SuspectFlags extends TableFlags {
  top: number;
  seed: number;
  json?: boolean;
}

const COLUMNS = ["file", "line", "label", "suggested", "probability", "text"] as const;

function recordOf(suspect: Suspect, text: string): Record<(typeof COLUMNS)[number], string | number> {
  const { mark, givenLabel: label, suggestedLabel: suggested, suggestedProbability } = suspect;
  const probability = Number(suggestedProbability.toFixed(4));
  return { file: mark.file, line: mark.line, label, suggested, probability, text };
}

async function listSuspects(files: string[], flags: SuspectFlags): Promise<void> {
  const { dataset } = await openDataFromFlags(files, flags);
  const [{ findSuspects }, { RunControl }] = await Promise.all([
    import("../lab/understand/suspects"),
    import("../lab/run"),
  ]);
  const check = {
    rows: Int32Array.from(dataset.roles.keys()).filter((row) => ROLES[dataset.roles[row]] !== "test"),
    testRows: new Int32Array(),
    seed: flags.seed,
    control: new RunControl(),
    onProgress: (share: number) => tell(`Checked ${Math.round(100 * share)}% of the labels.`),
  };
  const { suspects, disputed, judged } = await withLab((lab) => findSuspects(lab, dataset, check, flags.top));
  tell(`Disputed: ${disputed} of ${countOf(judged, "label")}. Read before you change one: often the model is wrong.`);
  const records = suspects.map((suspect) => recordOf(suspect, dataset.texts[suspect.row]));
  const cells = records.map((record) => COLUMNS.map((name) => String(record[name])));
  await writeAll(flags.json ? records.map(jsonLine) : [csvForOutput(toCsv([[...COLUMNS], ...cells]))]);
}

export function addSuspectsCommand(program: Command): void {
  const command = program
    .command("suspects")
    .description("list the labels that out-of-fold predictions dispute, the most doubtful first, as CSV")
    .argument("<files...>", "files, folders or addresses; - is standard input")
    .option("--top <number>", "list at most this many", wholeNumber(1), 100)
    .option("--seed <number>", "decides the folds", wholeNumber(0), 1)
    .option("--json", "print JSON, one row a line");
  addTableOptions(command).action(listSuspects);
}
