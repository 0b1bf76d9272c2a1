import { afterAll } from "vitest";
import { nodePlatform } from "../../cli/node-platform";
import { openData } from "../inspect";
import { Lab } from "../lab";
import { RunControl } from "../run";

/** A lab on one thread, unless `changes` to its platform say otherwise. It ends with the test file. */
export function startLab(changes = {}) {
  const lab = new Lab({ ...nodePlatform(), maxThreads: 1, ...changes });
  afterAll(() => lab.dispose());
  return lab;
}

/** The 3,000 reviews that come with the site. */
export async function openSample() {
  const bytes = await nodePlatform().loadAsset("generated/sample.csv");
  return (await openData([{ name: "sample.csv", bytes }])).dataset;
}

export const sliceOf = (dataset, from, to) => ({
  ...dataset,
  texts: dataset.texts.slice(from, to),
  labels: dataset.labels.slice(from, to),
  roles: dataset.roles.slice(from, to),
});

/** Trains the linear model on the CPU, unless `request` says otherwise. */
export function trainOn(lab, dataset, { control = new RunControl(), onEvent = () => {}, ...request } = {}) {
  return lab.train(dataset, { model: "linear", settings: {}, seed: 1, backend: "cpu", ...request }, control, onEvent);
}
