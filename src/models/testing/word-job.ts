import { openScorer } from "./open-scorer";
export const TEXTS = [
  "good good film",
  "not a good film",
  "bad bad bad plot",
  "a dull plot",
  "the film is fine",
  "fine i guess",
  "good fun",
];
export const LABELS = [0, 1, 1, 1, 2, 2, 0];
/** With a second text that has "not", so that the vocabulary can separate all rows. */
export const SEPARABLE = { texts: [...TEXTS, "not fun"], labels: [...LABELS, 1] };
export const QUERIES = ["good good unseen plot", "a finer film", ""];

/** A learner for a model that needs no engine, with scikit-learn's balanced class weights. */
export async function startLearner(
  architecture,
  { texts = TEXTS, labels = LABELS, changes = {}, seed = 1, breathe = async () => {} } = {},
) {
  const classes = [...new Set(labels)].sort((a, b) => a - b);
  const settings = architecture.settings.parse(changes);
  const classWeights = Float32Array.from(
    classes,
    (label) => labels.length / classes.length / labels.filter((other) => other === label).length,
  );
  const train = { texts, labels: Int32Array.from(labels) };
  const job = { settings, seed, train, validationTexts: QUERIES, classWeights, breathe };
  const learner = await architecture.createLearner(job);
  const save = async () => ({
    architecture: architecture.id,
    settings,
    classes: classes.map(String),
    state: await learner.snapshot(),
    temperature: 1,
  });
  return { learner, save };
}

export const runEpoch = (learner) => [...learner.epoch()].reduce((sum, rows) => sum + rows, 0);

export async function trainModel(architecture, options = {}, epochs = 40) {
  const { learner, save } = await startLearner(architecture, options);
  for (let epoch = 0; epoch < epochs; epoch++) runEpoch(learner);
  const model = await save();
  return { learner, model, scorer: await openScorer(architecture, model) };
}
