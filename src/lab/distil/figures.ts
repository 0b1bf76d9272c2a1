import type { Dataset } from "../../data/dataset";
import { finishWithBreaths } from "../../data/steps";
import { groupTestRows } from "../../data/test-groups";
import { decideClasses } from "../../evaluate/decision-rule";
import { testGap } from "../../evaluate/gaps";
import type { SavedModel } from "../../models/architecture";
import { linear } from "../../models/linear";
import type { Lab } from "../lab";
import { openModel, saveModel } from "../model-file";
import type { Run, RunControl, RunReport } from "../run";
import { linkedModelFile } from "../share/link";
import { fitLink } from "../share/make-link";
import { shrinkModel } from "../share/shrink";
import { askModel } from "./answers";
import { conclusionOf } from "./conclusion";
import { type BeforeAndAfter, type Figures, STUDENT_NAME } from "./record";
import { withTaught } from "./taught";
import type { Teacher } from "./teacher";

const TIMED_TEXTS = 2000;
const NO_REPORT = { title: "", trends: null };

const scoresOf = ({ evaluation: { macroF1, accuracy } }: RunReport): Pick<Figures, "macroF1" | "accuracy"> => ({
  macroF1,
  accuracy,
});

interface LinkOptions {
  dataset: Dataset;
  linkBudget: number;
  control: RunControl;
}

/** The fragment of the link that sharing would make of a run, or null if no useful model fits in `linkBudget`. */
export async function fitRunLink(
  lab: Lab,
  run: Run,
  { dataset, linkBudget, control }: LinkOptions,
): Promise<string | null> {
  // Sharing starts from the file's report, and a character more or less of room would give another model.
  const { report } = openModel(saveModel(run.model, run.report));
  const source = { name: report.distilled ? STUDENT_NAME : linear.name, classes: dataset.classes, report };
  const evidence = withTaught({ ...run, dataset });
  const { link, small } = await fitLink(linkBudget, NO_REPORT, source, (maxLength) =>
    shrinkModel(lab, { report, evidence }, maxLength, () => control.breatheBeforeTraining()),
  );
  return small ? link.fragment : null;
}

/** Measures the small models whole, and in the links that sharing would make of them. */
export async function measureAll(
  lab: Lab,
  { teacher, student, alone }: { teacher: Teacher & { textsPerSecond: number }; student: Run; alone: Run },
  options: LinkOptions,
): Promise<{ figures: BeforeAndAfter; linkFragment: string | null }> {
  const { dataset, control } = options;
  const breathe = (): Promise<void> => control.breatheBeforeTraining();
  // A few texts are repeated, as they would take too little time to measure.
  const texts = student.taught?.texts ?? [];
  const timed = Array.from({ length: TIMED_TEXTS }, (_, row) => texts[row % texts.length]);
  async function figuresOf(
    { model, report }: { model: SavedModel; report: RunReport },
    bytes: number,
  ): Promise<Figures> {
    const classifier = await lab.classifier(model);
    const { textsPerSecond } = await askModel(classifier, timed, control).finally(() => classifier.dispose());
    await breathe();
    return { bytes, textsPerSecond, ...scoresOf(report) };
  }

  async function measure(run: Run): Promise<{ whole: Figures; link: Figures | null; fragment: string | null }> {
    const whole = await figuresOf(run, saveModel(run.model, run.report).length);
    const fragment = await fitRunLink(lab, run, options);
    if (fragment === null) return { whole, link: null, fragment };
    return { whole, link: await figuresOf(openModel(await linkedModelFile(fragment)), fragment.length), fragment };
  }
  const [taught, untaught] = [await measure(student), await measure(alone)];

  const answersOf = ({ test }: Run): Int32Array => decideClasses(test, dataset.classes.length);
  const truth = student.test.rows.map((row) => dataset.labels[row]);
  const classes = dataset.classes.length + dataset.unseenClasses.length;
  const groups = await finishWithBreaths(groupTestRows(dataset, student.test.rows), breathe);
  const figures = {
    teacher: { bytes: teacher.bytes, textsPerSecond: teacher.textsPerSecond, ...scoresOf(teacher.report) },
    student: taught.whole,
    link: taught.link,
    alone: untaught.whole,
    aloneLink: untaught.link,
    gain: testGap([{ truth, groups, ours: answersOf(student), theirs: answersOf(alone) }], {
      classes,
      comparisons: 1,
      seed: student.report.seed,
      testToTrain: null,
    }),
  };
  return { figures: { ...figures, conclusion: conclusionOf(figures) }, linkFragment: taught.fragment };
}
