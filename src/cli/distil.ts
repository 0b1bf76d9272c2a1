import type { Command } from "commander";
import { DISTILLED_ROWS, MOST_TEXTS, USUAL_MOST_TEXTS } from "../basics/distilling";
import { score } from "../basics/format";
import { USUAL_BUDGET } from "../basics/site";
import type { DistilProgress, Student } from "../lab/distil";
import type { Figures } from "../lab/distil/record";
import { countOf, InputError, quote } from "../lab/inspect";
import { checkModelPath, readModel, writeModel } from "./model-file";
import { openSource } from "./sources";
import { addTableOptions, openDataFromFlags, type TableFlags } from "./table-options";
import { emit, jsonLine, print, tableLines, tell } from "./terminal";
import { INTERRUPTED, untilStopped } from "./train-control";
import { addTestOptions, type RunFlags } from "./train-flags";
import { clearProgress } from "./train-progress";
import { reportJson } from "./train-report";
import { wholeNumber } from "./whole-number";

interface DistilFlags extends TableFlags, Pick<RunFlags, "test" | "testShare" | "threads" | "out" | "json"> {
  unlabelled: string;
  unlabelledText?: string;
  mostTexts: number;
  linkSize: number;
}

const whole = (value: number): string => Math.round(value).toLocaleString("en");

function progressTeller(): (progress: DistilProgress) => void {
  let told = "";
  return ({ phase, labelled }) => {
    clearProgress();
    if (phase !== told) tell(phase);
    told = phase;
    if (labelled && process.stderr.isTTY) process.stderr.write(`${whole(labelled.done)} of ${whole(labelled.total)}`);
  };
}

function cellsOf({ bytes, textsPerSecond, macroF1, accuracy }: Figures): string[] {
  const interval = `${score(macroF1.low)} to ${score(macroF1.high)}`;
  return [whole(bytes), whole(textsPerSecond), score(macroF1.value), interval, score(accuracy.value)];
}

function studentLines({ report: { distilled, rows, training } }: Student): string[] {
  if (!distilled) return [];
  const { teacher, texts, figures } = distilled;
  const summary = [
    `Distilled from ${teacher}, on ${countOf(rows.train - texts, "labelled text")} and ${countOf(texts, "model-labelled text")}.`,
    ...(training.notices ?? []),
  ];
  if (!figures) return summary;
  return [
    ...summary,
    "",
    ...tableLines([
      [`On the same ${countOf(rows.test, "test row")}`, "bytes", "texts/s", "macro-F1", "95% interval", "accuracy"],
      ...DISTILLED_ROWS.flatMap(([key, name]) => (figures[key] ? [[name, ...cellsOf(figures[key])]] : [])),
    ]),
    "",
    '"Untaught" is the same model as the student, trained on the labelled texts only.',
    figures.conclusion,
  ];
}

async function distilCommand(path: string, files: string[], flags: DistilFlags): Promise<void> {
  const { test, validation, testShare, unlabelledText, mostTexts, out } = flags;
  if (mostTexts > MOST_TEXTS) throw new InputError(`--most-texts is past its limit: give ${MOST_TEXTS} or fewer.`);
  const inputs = [path, ...files, flags.unlabelled, test, validation].filter((each) => each !== undefined);
  if (out !== undefined) await checkModelPath(out, inputs);
  const [{ distil }, { cautionsOn }, { openTextStream }, { StoppedEarly }] = await Promise.all([
    import("../lab/distil"),
    import("../lab/compare/notes"),
    import("../lab/score-file"),
    import("../lab/run"),
  ]);
  const { model, report, bytes } = await readModel(path);
  const { dataset } = await openDataFromFlags(files, flags, test, report);
  const textColumns = unlabelledText === undefined ? undefined : [unlabelledText];
  const unlabelled = await openTextStream(openSource(flags.unlabelled), {
    textColumns,
    trainedWith: dataset.inputSchema,
  });
  if (!textColumns && unlabelled.columns.length > 1) {
    tell(`Using ${quote(unlabelled.textColumns[0])} as the unlabelled text: choose another with --unlabelled-text.`);
  }

  const student = await untilStopped("the texts labelled so far", async (lab, control) => {
    const classifier = await lab.classifier(model, { threads: flags.threads });
    const teacher = { classifier, report, bytes, testShare };
    const job = { teacher, dataset, unlabelled, mostTexts, linkBudget: flags.linkSize };
    return distil(lab, job, control, progressTeller()).finally(() => classifier.dispose());
  }).catch((error) => (error instanceof StoppedEarly ? undefined : Promise.reject(error)));
  if (!student) {
    tell("Stopped while the teacher was not labelling, so there is no student.");
    process.exitCode = INTERRUPTED;
    return;
  }

  for (const remark of [...unlabelled.notes, ...cautionsOn(student.report, dataset.unseenClasses)]) tell(remark);
  try {
    if (out !== undefined) {
      await writeModel(out, student);
      tell(`Saved the student as ${out}.`);
    }
  } finally {
    if (flags.json) emit(jsonLine({ ...reportJson(student.report), linkFragment: student.linkFragment }));
    else print(studentLines(student));
  }
}

export function addDistilCommand(program: Command): void {
  const command = program
    .command("distil")
    .description("train a small, fast model on a teacher's labels; Ctrl-C goes on with the texts labelled so far")
    .argument("<teacher>", "a model that train or pretrained saved")
    .argument("<files...>", "the teacher's labelled data, with the reading and test options that it was given")
    .requiredOption("--unlabelled <file>", "texts for the teacher to label; - is standard input")
    .option("--unlabelled-text <column>", "that file's text column, by name or position from 1")
    .option("--most-texts <number>", "a larger file is sampled", wholeNumber(1), USUAL_MOST_TEXTS)
    .option("--link-size <characters>", "the size of the link that is measured", wholeNumber(1), USUAL_BUDGET);
  addTestOptions(command)
    .option("--threads <number>", "CPU threads for the teacher (default: every core)", wholeNumber(1))
    .option("--out <file>", "save the student")
    .option("--json", "print JSON");
  addTableOptions(command).action(distilCommand);
}
