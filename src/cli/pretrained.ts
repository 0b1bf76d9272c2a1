import type { Command } from "commander";
import { InputError } from "../lab/inspect";
import { fetchCheckpoint } from "./encoders";
import { checkModelPath, withLab, writeModel } from "./model-file";
import { addTableOptions, openDataFromFlags } from "./table-options";
import { emit, jsonLine, print, tell } from "./terminal";
import { addTestOptions, type RunFlags } from "./train-flags";
import { reportJson, scoreLines } from "./train-report";
import { wholeNumber } from "./whole-number";

async function pretrained(name: string, files: string[], flags: RunFlags): Promise<void> {
  const { test, validation, out } = flags;
  if (files.length === 0 && test !== undefined)
    throw new InputError(
      "--test needs the training file beside it: give that too, or use evaluate on the saved model.",
    );
  if (files.length === 0 && out === undefined)
    throw new InputError("There is nothing to do: give labelled data to test on, or --out to save the model.");
  if (out !== undefined)
    await checkModelPath(
      out,
      [...files, test, validation].filter((path) => path !== undefined),
    );
  const dataset = files.length > 0 ? (await openDataFromFlags(files, flags, test)).dataset : undefined;
  const [{ Sources }, { getMemoryLimits, refusalToScore }, { labelsOf, mismatch, readyRun, relabel }] =
    await Promise.all([
      import("../lab/encoders/sources"),
      import("../lab/encoders/survey"),
      import("../lab/encoders/ready"),
    ]);

  const { run } = await withLab(async (lab) => {
    const sources = new Sources(lab.platform.shelf);
    const { facts } = (await sources.describe(name)) ?? (await sources.lookUp(name));
    const labels = labelsOf(facts);
    const refusal =
      dataset && !relabel(dataset, labels)
        ? mismatch(dataset, labels)
        : refusalToScore(facts, await getMemoryLimits(lab, flags.threads));
    if (refusal) throw new InputError(refusal);
    await fetchCheckpoint(sources, facts);
    if (dataset) tell("Scoring the test rows");
    return readyRun(lab, name, { ...flags, dataset, breathe: async () => {} });
  });

  const { report, model } = run;
  for (const notice of report.training.notices ?? []) tell(notice);
  if (out !== undefined) {
    await writeModel(out, run);
    tell(`Saved the model as ${out}.`);
  }
  const untested = { model: report.model, classes: model.classes, parameters: report.parameters };
  if (flags.json) emit(jsonLine(dataset ? reportJson(report) : untested));
  else if (dataset)
    print([
      `${name}, with no training, on ${report.rows.test.toLocaleString("en")} test rows.`,
      "",
      ...scoreLines(report.evaluation),
    ]);
  else print([`${name} tells apart ${model.classes.join(", ")}. It was not tested, as no data was given.`]);
}

export function addPretrainedCommand(program: Command): void {
  const command = program
    .command("pretrained")
    .description("use a checkpoint that is already a classifier, with no training; it is downloaded if need be")
    .argument("<checkpoint>", "its folder or hub name, such as distilbert-base-uncased-finetuned-sst-2-english")
    .argument("[files...]", "labelled data: it is tested on the rows that train would hold out");
  addTestOptions(command)
    .option("--seed <number>", "decides the split", wholeNumber(0), 1)
    .option("--threads <number>", "CPU threads (default: every core)", wholeNumber(1))
    .option("--out <file>", "save the model, for predict, explain and evaluate")
    .option("--json", "print JSON");
  addTableOptions(command).action(pretrained);
}
