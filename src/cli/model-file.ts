import { readFile } from "node:fs/promises";
import type { Lab } from "../lab/lab";
import type { Run, RunReport } from "../lab/run";
import { type DeviceFlags, reportBackend } from "./device-options";
import { fileError } from "./file-error";
import { OutputPath } from "./output-path";

export type Classifier = Awaited<ReturnType<Lab["classifier"]>>;

/** Loads the engine only now, and ends its threads afterwards. */
export async function withLab<Result>(use: (lab: Lab) => Promise<Result>): Promise<Result> {
  const [{ Lab }, { nodePlatform }] = await Promise.all([import("../lab/lab"), import("./node-platform")]);
  const lab = new Lab(nodePlatform());
  try {
    return await use(lab);
  } finally {
    lab.dispose();
  }
}

export async function readModel(path: string): Promise<Pick<Run, "model" | "report"> & { bytes: number }> {
  const bytes = await readFile(path).catch((error) => {
    throw fileError(path, error);
  });
  const { openModel } = await import("../lab/model-file");
  return { ...openModel(bytes), bytes: bytes.length };
}

export async function withClassifier(
  path: string,
  use: (classifier: Classifier, report: RunReport) => Promise<void>,
  { backend, threads }: DeviceFlags = {},
): Promise<void> {
  const { model, report } = await readModel(path);
  await withLab(async (lab) => {
    const classifier = await lab.classifier(model, { backend, threads, requireBackend: true });
    try {
      await use(classifier, report);
      reportBackend(classifier.getBackend(), backend);
    } finally {
      classifier.dispose();
    }
  });
}

/** Finds out before training, and not after, that the model could not be saved or would replace the data. */
export function checkModelPath(path: string, inputs: string[]): Promise<void> {
  return new OutputPath(path, "model").check(inputs);
}

export async function writeModel(path: string, { model, report }: Run): Promise<void> {
  const { saveModel } = await import("../lab/model-file");
  await new OutputPath(path, "model").write(saveModel(model, report));
}
