import { InputError } from "../data/input-error";
import { ARCHITECTURES } from "../models";
import type { SavedModel } from "../models/architecture";
import { auto, BEFORE_ENCODERS } from "../models/auto";
import { checked, damaged } from "../store/archive";
import { packModel, unpackModel } from "../store/model-file";
import type { RunReport } from "./run";
import { runReportSchema } from "./run-report-schema";

export const MODEL_EXTENSION = ".slab";

/** One file with all that scoring needs and the record of the run. It holds a vocabulary, and none of the rows. */
export function saveModel(model: SavedModel, report: RunReport): Uint8Array<ArrayBuffer> {
  return packModel({ model, report });
}

/** Adds the settings that did not exist when a file was saved, with the values that its training amounted to. */
function upgradedSettings({ architecture, settings }: SavedModel<object>): object {
  return architecture === auto.id && !("quality" in settings) ? { ...BEFORE_ENCODERS, ...settings } : settings;
}

/** The confusion matrix sets the intervals of the model's shares, so it must be about its classes. */
function checkClasses({ classes }: SavedModel<object>, { evaluation }: RunReport): void {
  if (classes.some((name, c) => name !== evaluation.classes[c])) {
    throw damaged("its report is about other classes");
  }
}

/** Throws an `InputError` for anything but a whole, unaltered model file that this version can read. */
export function openModel(bytes: Uint8Array): { model: SavedModel; report: RunReport } {
  const { model, ...stored } = unpackModel(bytes);
  const architecture = ARCHITECTURES.find(({ id }) => id === model.architecture);
  if (!architecture) {
    throw new InputError(`This lab has no model "${model.architecture}", which the file needs: update Sentiment Lab.`);
  }
  const given = upgradedSettings(model);
  const settings = checked(architecture.settings, given, "settings");
  // The schema fills a gap with today's default, which may not be what the weights were trained with.
  const gap = Object.keys(settings).find((key) => !Object.hasOwn(given, key));
  if (gap) throw damaged(`settings.${gap} is missing`);
  const report = checked(runReportSchema, stored.report, "report");
  checkClasses(model, report);
  return { model: { ...model, settings }, report };
}
