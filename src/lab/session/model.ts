import { detachModelName } from "../../basics/model-name";
import type { Dataset } from "../../data/dataset";
import type { DeviceOptions } from "../../inference/device-selector";
import type { Classifier, SavedModel } from "../../models/architecture";
import { RunControl } from "../../train/control";
import { STUDENT_NAME } from "../distil/record";
import type { Lab } from "../lab";
import type { Run, RunReport } from "../run";
import { hashFile } from "../saved/files";
import { bytesOf } from "./data";

/** What the page knows of a trained model. */
export interface ModelView {
  /** `model-` and the SHA-256 of `file`. It is also the id of its library item. */
  id: string;
  name: string;
  /** Its name in the library from which its file was exported. */
  givenName?: string;
  classes: string[];
  report: RunReport;
  /** The model, saved. */
  file: File;
  /** With its data, this brings its test texts back. */
  tested?: Tested;
}

/** Row numbers and probabilities, and none of the data's texts. */
export type Tested = Pick<Run, "split" | "test" | "taught">;

/** The rows behind a model. One that was opened from a file has none. */
export interface Evidence extends Tested {
  dataset: Dataset;
}

/** The model in use. It keeps its own test texts, so that it outlives the data that it was trained on. */
export class SessionModel {
  private work: Promise<unknown> = Promise.resolve();

  private constructor(
    readonly view: ModelView,
    private readonly classifier: Classifier,
    readonly evidence?: Evidence,
  ) {}

  static async fromRun(lab: Lab, run: Run, dataset: Dataset, options?: DeviceOptions): Promise<SessionModel> {
    const file = await modelFileOf(run);
    const view = await viewOf(run.model, run.report, file);
    return new SessionModel(
      { ...view, tested: { split: run.split, test: run.test } },
      await lab.classifier(run.model, options),
      { dataset, split: run.split, test: run.test },
    );
  }

  /** The evidence is taken only if its rows are the very ones that the model was made from. */
  static async fromFile(lab: Lab, file: File, evidence?: Evidence): Promise<SessionModel> {
    const [{ openModel }, { withoutPage }] = await Promise.all([
      import("../model-file"),
      import("../share/hosted-file"),
    ]);
    const { bytes, name } = detachModelName(await bytesOf(file));
    const { model, report } = openModel(bytes);
    // A copy stays readable after the file on disk is moved.
    const view = await viewOf(model, report, new File([withoutPage(bytes)], file.name));
    view.givenName = name;
    if (!evidence || !(await madeFrom(evidence.dataset, report))) {
      return new SessionModel(view, await lab.classifier(model));
    }
    const { dataset, ...tested } = evidence;
    return new SessionModel({ ...view, tested }, await lab.classifier(model), evidence);
  }

  use<Result>(task: (classifier: Classifier) => Promise<Result>): Promise<Result> {
    const result = task(this.classifier);
    this.work = Promise.allSettled([this.work, result]).then(() => {});
    return result;
  }

  /** Lets work in flight finish first. */
  async dispose(): Promise<void> {
    await this.work;
    this.classifier.dispose();
  }
}

export async function modelFileOf({ model, report }: Run): Promise<File> {
  const { saveModel } = await import("../model-file");
  return namedModelFile(saveModel(model, report), model.architecture);
}

export async function namedModelFile(content: BlobPart, architecture: string): Promise<File> {
  const { MODEL_EXTENSION } = await import("../model-file");
  return new File([content], `sentiment-${architecture}${MODEL_EXTENSION}`);
}

async function madeFrom(dataset: Dataset, report: RunReport): Promise<boolean> {
  const { hashDataset } = await import("../data-hash");
  const slices = new RunControl();
  return (await hashDataset(dataset, () => slices.breathe())) === report.dataHash;
}

async function viewOf(model: SavedModel, report: RunReport, file: File): Promise<ModelView> {
  const { findArchitecture } = await import("../../models");
  const name = report.distilled ? STUDENT_NAME : findArchitecture(model.architecture).name;
  return { id: `model-${await hashFile(file)}`, name, classes: model.classes, report, file };
}
