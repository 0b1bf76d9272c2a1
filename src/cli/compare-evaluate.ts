import type { Command } from "commander";
import { quoteList } from "../lab/inspect";
import { addFormatOption, type FormatFlags, printTable, scoresJson } from "./compare-report";
import { withClassifier } from "./model-file";
import { readInputs } from "./sources";
import { addTableOptions, openDataFromFlags, type TableFlags } from "./table-options";
import { emit, jsonLine, print, tell } from "./terminal";
import { classLines } from "./train-report";

interface EvaluateFlags extends TableFlags, FormatFlags {
  trainedOn?: string;
  json?: boolean;
}

/** These come with the other reading flags, but nothing is split here. */
const SPLIT_FLAGS = ["validation", "merge", "split-by-date", "date", "date-order"];

async function evaluate(model: string, files: string[], flags: EvaluateFlags): Promise<void> {
  const { crossDomain, crossDomainTable, openOtherDomain } = await import("../lab/compare");
  await withClassifier(model, async (classifier, report) => {
    const trainedWith = report.inputSchema;
    const { dataset } = await openDataFromFlags(files, { minClassRows: 1, ...flags, merge: true, trainedWith });
    const own =
      flags.trainedOn === undefined
        ? undefined
        : await openOtherDomain(await readInputs([flags.trainedOn]), { trainedWith });
    if (own) tell(`Looking for the texts in ${quoteList(own.summary.textColumns)} of ${flags.trainedOn}.`);
    const result = await crossDomain(classifier, report, dataset, { breathe: async () => {}, trainedOn: own?.dataset });
    const { evaluation, scores, notes, ...rest } = result;
    for (const note of notes) tell(note);
    if (flags.json) {
      emit(jsonLine({ ...evaluation, ...scoresJson(scores), ...rest }));
      return;
    }
    await printTable(crossDomainTable(result), flags);
    if (!flags.format) print(["", ...classLines(evaluation)]);
  });
}

export function addEvaluateCommand(program: Command): void {
  const command = program
    .command("evaluate")
    .description("score a saved model on every row of other labelled files, matching classes by name")
    .argument("<model>", "a model that train saved")
    .argument("<files...>", "labelled data; several files are merged")
    .option("--trained-on <file>", "the model's own data, to leave out the texts that it has seen")
    .option("--json", "print JSON");
  addTableOptions(addFormatOption(command)).action(evaluate);
  for (const option of command.options) if (SPLIT_FLAGS.includes(option.name())) option.hideHelp();
}
