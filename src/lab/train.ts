import { version } from "../../package.json";
import type { Dataset, Split } from "../data/dataset";
import { splitInSteps } from "../data/split";
import { finishWithBreaths } from "../data/steps";
import { groupTestRows } from "../data/test-groups";
import { fitCalibration } from "../evaluate/calibration";
import { type Evaluation, evaluate } from "../evaluate/evaluation";
import { findArchitecture } from "../models";
import type { LoopSettings, SavedModel, Weighed } from "../models/architecture";
import { checkpointLoader } from "../models/pretrained/shelf";
import { selectRows } from "../models/training-rows";
import { fitMinCoverage } from "../text/coverage";
import { fitBlend } from "../train/blend";
import { classWeights, countClasses } from "../train/class-weights";
import { type RunControl, StoppedEarly } from "../train/control";
import { fitArchitecture, type Material, type PlannedJob, planJob, type Training } from "../train/fit";
import type { Fit, TrainingSavepoint } from "../train/savepoint";
import { resolveSettings } from "./catalog";
import { chooseEngine } from "./choose-engine";
import { hashDataset } from "./data-hash";
import { measureBaseline } from "./drift/baseline";
import { requireRoom } from "./encoders/survey";
import type { Lab } from "./lab";
import {
  type BackendChoice,
  getScoringOptions,
  type OnSavepoint,
  type Run,
  type RunEvent,
  type RunRequest,
} from "./run";
import { originOf, requireOrigin } from "./savepoints";

interface Steering {
  control: RunControl;
  onEvent(event: RunEvent): void;
  onSavepoint?: OnSavepoint;
}

type TrainingSplit = Pick<Split, "train" | "validation" | "duplicateGroups">;

function materialOf(lab: Lab, dataset: Dataset, split: TrainingSplit, seed: number): Material {
  const taught = { ...dataset, labels: dataset.corrected ?? dataset.labels, duplicateGroups: split.duplicateGroups };
  return {
    seed,
    classes: dataset.classes.length,
    train: selectRows(taught, split.train),
    validation: selectRows(taught, split.validation),
    loadCheckpoint: checkpointLoader(lab.platform.shelf),
    loadWordVectors: () => lab.wordVectors(),
    cpu: () => lab.cpu(1),
  };
}

/** What a learner is given, all but the engine. The test rows are not among it. */
export function learningJob(
  lab: Lab,
  dataset: Dataset,
  split: TrainingSplit,
  run: { settings: LoopSettings; seed: number; control: RunControl },
): PlannedJob {
  return planJob(materialOf(lab, dataset, split, run.seed), run.settings, run.control);
}

/** Splits, trains, and calibrates on the validation rows. The test rows are only ever scored, by a finished model. */
export async function trainAndTest(
  lab: Lab,
  dataset: Dataset,
  request: RunRequest,
  { control, onEvent, onSavepoint }: Steering,
): Promise<Run> {
  const { seed, testShare, resumeFrom } = request;
  const started = control.now() - 1000 * (resumeFrom?.seconds ?? 0);
  const elapsed = (): number => (control.now() - started) / 1000;
  const { classes, unseenClasses } = dataset;
  const architecture = findArchitecture(request.model);
  const settings = resolveSettings(architecture, request.settings);
  await requireRoom(lab, dataset, request);

  onEvent({ type: "phase", message: "Splitting the rows" });
  const split =
    request.split ??
    (await finishWithBreaths(splitInSteps(dataset, { seed, testShare }), () => control.breatheBeforeTraining()));
  const material = { ...materialOf(lab, dataset, split, seed), vectorFile: request.vectorFile };
  const origin =
    (resumeFrom || onSavepoint) &&
    originOf(await hashDataset(dataset, () => control.breathe()), request, settings, split);
  if (origin && resumeFrom) requireOrigin(resumeFrom, origin);
  const save =
    origin &&
    onSavepoint &&
    ((progress: TrainingSavepoint) => onSavepoint({ ...progress, origin, seconds: elapsed() }));
  if (!resumeFrom) save?.({});

  const classCounts = countClasses(material.train.labels, classes.length);

  function calibrate(id: string, settings: LoopSettings, fit: Weighed & Pick<Fit, "classBalance">): SavedModel {
    const { state, validationLogits, classBalance = settings.classBalance } = fit;
    const weights = classWeights(classCounts, classBalance);
    const calibration = fitCalibration(validationLogits, material.validation.labels, weights);
    return { architecture: id, settings, classes, state, ...calibration };
  }

  let testGroups: Int32Array | undefined;

  async function test(
    model: SavedModel,
    breathe: () => Promise<void>,
    kernels?: BackendChoice["kernels"],
  ): Promise<{
    probabilities: Float32Array;
    seconds: number;
    evaluation: Evaluation;
    scoringBackend: BackendChoice;
    minCoverage: number;
  }> {
    const { texts, labels } = selectRows(dataset, split.test);
    const classifier = await lab.classifier(model, { ...getScoringOptions(request), kernels });
    const minCoverage = fitMinCoverage(material.validation.texts, classifier.read);
    const opened = control.now();
    const probabilities = await classifier.predict(texts, { onProgress: breathe }).finally(() => classifier.dispose());
    const seconds = (control.now() - opened) / 1000;
    const majorityClass = classCounts.indexOf(Math.max(...classCounts));
    const { decisionWeights } = model;
    testGroups ??= await finishWithBreaths(groupTestRows(dataset, split.test), breathe);
    const evaluation = evaluate(labels, probabilities, classes, {
      unseenClasses,
      majorityClass,
      seed,
      groups: testGroups,
      decisionWeights,
    });
    return { probabilities, seconds, evaluation, minCoverage, scoringBackend: classifier.getBackend() };
  }

  async function testInterim(model: SavedModel): Promise<Evaluation | undefined> {
    try {
      return (await test(model, () => control.breatheBeforeTraining())).evaluation;
    } catch (error) {
      // After Stop, the final result is about to take its place.
      if (error instanceof StoppedEarly) return undefined;
      throw error;
    }
  }

  const training: Training = {
    material,
    control,
    onEvent,
    chooseEngine: (...wanted) => chooseEngine(lab, request, ...wanted),
  };
  const fit = await ("members" in architecture
    ? fitBlend(architecture, settings, {
        ...training,
        resumeFrom,
        onSavepoint: save,
        onInterim: (model, evaluation) => onEvent({ type: "interim", model, evaluation }),
        testFirstMember: (member, first) => testInterim(calibrate(member.architecture.id, member.settings, first)),
      })
    : fitArchitecture(architecture, settings, training, {
        resumeFrom: resumeFrom?.fit,
        onSavepoint: save && ((fit) => save({ fit })),
      }));
  const model = calibrate(architecture.id, settings, fit);

  onEvent({ type: "phase", message: "Scoring the test rows" });
  const {
    probabilities,
    seconds: predictionSeconds,
    evaluation,
    scoringBackend,
    minCoverage,
  } = await test(model, () => control.breathe(), fit.backend.kernels);
  const report = {
    model: architecture.id,
    settings: { ...settings },
    seed,
    backend: fit.backend,
    scoringBackend,
    dataHash: origin?.dataHash ?? (await hashDataset(dataset, () => control.breathe())),
    labVersion: version,
    rows: {
      train: split.train.length,
      validation: split.validation.length,
      test: split.test.length,
      testOverlap: split.testOverlap,
      testNearCopies: split.testNearCopies,
      ...(split.excludedCopies !== undefined && { excludedCopies: split.excludedCopies }),
    },
    parameters: fit.parameters,
    seconds: elapsed(),
    predictionSeconds,
    training: fit.summary,
    evaluation,
    inputSchema: dataset.inputSchema,
    baseline: await measureBaseline(dataset, split, probabilities, () => control.breathe(), testGroups),
  };
  return {
    model: { ...model, minCoverage },
    report,
    split,
    test: { rows: split.test, probabilities, decisionWeights: model.decisionWeights },
  };
}
