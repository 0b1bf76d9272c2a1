import { indices, type Random, seededRandom, shuffle } from "../../data/random";
import { paced } from "../../text/paced";
import type { RefiningJob, TrainingRows, Weighed } from "../architecture";
import { withShuffledRows } from "../linear/input";
import { LOGITS_PER_MARGIN, type Planes, planeCount, writeLogits, zeroPlanes } from "../linear/planes";
import type { Rows } from "../linear/rows";
import { READINGS_AN_EPOCH, RunningMean } from "../linear/running-mean";
import type { CostlyProblem, Solver } from "../linear/solver";
import { withPlanes } from "../linear/state";
import { Svm } from "../linear/svm";
import { type TfidfSettings, tfidfInput } from "../linear/tfidf-input";
import type { Row } from "../linear/vectorizer";
import { groupTrainingRows } from "../training-rows";
import { createBayesSvm } from "./bayes-svm";
import { addMixed, fitMix, type Mix } from "./mix";

const FOLDS = 4;
/** Once this many rows have been held out, the other folds would add time and nothing else. */
const ENOUGH_HELD_OUT = 20_000;
const PASSES = 4;
/** The plain SVM's weight, and the naive Bayes one's, where rows are too few to tell. */
const EXPECTED = [0.7, 0.3];
const STIFFNESS = { weights: 10, biases: 3 };
/** Crossings grow with the square of the classes. */
const CROSSINGS = { mostClasses: 10, stiffness: 100 };

/** The training rows and then the validation rows, under one numbering. */
interface Pool {
  problem: CostlyProblem;
  rows: Pick<Rows, "get">;
  random: Random;
  breathe(): Promise<void>;
}

/** For `paced`, where one unit is about 16 multiplications. */
function workOf(row: Row, planes: Planes): number {
  return ((row.end - row.start) * planes.count) / 16;
}

/** Each row's fold: class by class in turn, with each group's rows together. */
export async function assignFolds(rows: TrainingRows, breathe: () => Promise<void>): Promise<Int32Array> {
  const { labels } = rows;
  const { groups } = await groupTrainingRows(rows, breathe);
  const turns = new Map<number, number>();
  const folds = new Int32Array(labels.length);
  groups.forEach((head, row) => {
    const turn = turns.get(labels[row]) ?? labels[row];
    if (head === row) turns.set(labels[row], turn + 1);
    folds[row] = head === row ? turn % FOLDS : folds[head];
  });
  return folds;
}

/** Gives the mean of the planes over the last pass, as they still swing with every row of a rare class. */
async function solve(solver: Solver, { problem, rows, random, breathe }: Pool, chosen: Int32Array): Promise<Planes> {
  const logits = new Float32Array(problem.classWeights.length);
  const mean = new RunningMean(solver.planes);
  const stageOf = (done: number): number => Math.floor((done * READINGS_AN_EPOCH) / chosen.length);
  for (let pass = 1; pass <= PASSES; pass++) {
    const order = shuffle(chosen.slice(), random);
    await paced(order.length, breathe, (place) => {
      const row = rows.get(order[place]);
      solver.step(order[place], row, logits);
      if (pass === PASSES && stageOf(place + 1) > stageOf(place)) mean.takeReading();
      return workOf(row, solver.planes);
    });
  }
  return mean.planes;
}

/** The plain SVM and the naive Bayes one, trained on the chosen rows. */
async function solveBoth(pool: Pool, chosen: Int32Array): Promise<Planes[]> {
  const { problem, rows, breathe } = pool;
  return [
    await solve(new Svm(problem), pool, chosen),
    await solve(await createBayesSvm(problem, rows, chosen, breathe), pool, chosen),
  ];
}

/** Writes the planes' logits for the chosen rows, in order, from the start of `logits`. */
async function score(pool: Pool, planes: Planes, chosen: Int32Array, logits: Float32Array): Promise<void> {
  const classes = pool.problem.classWeights.length;
  await paced(chosen.length, pool.breathe, (place) => {
    const row = pool.rows.get(chosen[place]);
    writeLogits(planes.measure(row), logits, place * classes);
    return workOf(row, planes);
  });
}

/** A mix of linear models is a linear model: this gives its planes. */
async function mergePlanes(parts: Planes[], mix: Mix, { problem, breathe }: Pool): Promise<Planes> {
  const classes = problem.classWeights.length;
  const merged = zeroPlanes(problem.features, classes);
  const { count } = merged;
  const margins = new Float64Array(count);
  const logits = parts.map(() => new Float32Array(classes));
  const sums = new Float64Array(classes);
  function merge(field: "weights" | "biases", at: number): void {
    parts.forEach((part, m) => {
      for (let plane = 0; plane < count; plane++) margins[plane] = part[field][at + plane];
      writeLogits(margins, logits[m], 0);
    });
    for (let c = 0; c < classes; c++) sums[c] = field === "biases" ? mix.biases[c] : 0;
    addMixed(mix, logits, 0, sums);
    for (let plane = 0; plane < count; plane++) {
      merged[field][at + plane] = (count === 1 ? (sums[1] - sums[0]) / 2 : sums[plane]) / LOGITS_PER_MARGIN;
    }
  }
  merge("biases", 0);
  await paced(problem.features, breathe, (feature) => {
    merge("weights", feature * count);
    return classes;
  });
  return merged;
}

/**
 * Better weights for `linear`. Its SVM and a naive Bayes SVM are mixed as their out-of-fold logits on the training
 * rows advise, and are then refitted on the validation rows too. The validation logits come from just before
 * that refit.
 */
export async function stackLinear(given: RefiningJob, settings: TfidfSettings & { cost: number }): Promise<Weighed> {
  const { classWeights, validationLabels, targetWeights, breathe, onProgress } = given;
  const classes = classWeights.length;
  const random = seededRandom(given.seed, "stacking");
  onProgress(0);
  const job = withShuffledRows({ ...given, settings }, random);
  const { state, width, train, validation } = await tfidfInput({ pairs: true, grams: true }).fit(
    job,
    planeCount(classes),
  );
  const labels = new Int32Array(train.count + validation.count);
  labels.set(job.train.labels);
  labels.set(validationLabels, train.count);
  const pool: Pool = {
    problem: { features: width, labels, classWeights, cost: settings.cost },
    rows: { get: (row) => (row < train.count ? train.get(row) : validation.get(row - train.count)) },
    random,
    breathe,
  };
  const allRows = indices(labels.length);
  const [trainRows, validationRows] = [allRows.subarray(0, train.count), allRows.subarray(train.count)];

  const foldOf = await assignFolds(job.train, breathe);
  const folds = Math.min(FOLDS, Math.ceil((FOLDS * ENOUGH_HELD_OUT) / train.count));
  const fits = folds + 2;
  const heldOut = trainRows.filter((row) => foldOf[row] < folds).sort((a, b) => foldOf[a] - foldOf[b]);
  const logits = EXPECTED.map(() => new Float32Array(heldOut.length * classes));
  for (let fold = 0, done = 0; fold < folds; fold++) {
    const seen = trainRows.filter((row) => foldOf[row] !== fold);
    const unseen = heldOut.filter((row) => foldOf[row] === fold);
    for (const [m, planes] of (await solveBoth(pool, seen)).entries()) {
      await score(pool, planes, unseen, logits[m].subarray(done * classes));
    }
    done += unseen.length;
    onProgress((fold + 1) / fits);
  }
  const mix = await fitMix({
    logits,
    labels: heldOut.map((row) => labels[row]),
    classWeights: targetWeights,
    expected: EXPECTED,
    stiffness: { ...STIFFNESS, crossings: classes <= CROSSINGS.mostClasses ? CROSSINGS.stiffness : undefined },
    breathe,
  });
  const fitOn = async (rows: Int32Array): Promise<Planes> => mergePlanes(await solveBoth(pool, rows), mix, pool);

  // The folds' models would do here at no cost, but their smaller margins would leave the refit overconfident.
  const validationLogits = new Float32Array(validation.count * classes);
  await score(pool, await fitOn(trainRows), validationRows, validationLogits);
  onProgress((folds + 1) / fits);
  return { state: withPlanes(state, [await fitOn(allRows)]), validationLogits };
}
