import { constants, openAsBlob } from "node:fs";
import { access, readFile, realpath, stat } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import type { Plan } from "../lab/compare/types";
import { type Dataset, InputError, openData } from "../lab/inspect";
import { prepareEncoders } from "./encoders";
import { fileError } from "./file-error";
import { checkModelPath } from "./model-file";
import { openDataFromFlags, readFilesInRoles } from "./table-options";
import { tell } from "./terminal";
import type { RunFlags } from "./train-flags";
import { writeCause, writeWhole } from "./write-whole";

export async function readPlan(path: string, { backend }: RunFlags): Promise<Plan> {
  const { planFromJson } = await import("../lab/compare/plan");
  const plan = planFromJson(await readFile(path, "utf8").catch((error) => Promise.reject(fileError(path, error))));
  if (backend !== undefined || plan.backend !== "webgl") return { ...plan, backend: backend ?? plan.backend };
  tell("These settings were run on WebGL, which only a browser has. The CPU's numbers will be close, but not equal.");
  return { ...plan, backend: "cpu" };
}

function cannotSave(path: string, cause: string): InputError {
  return new InputError(`The settings cannot be saved as "${path}", as ${cause}: give --save-settings another path.`);
}

export async function writePlan(path: string, plan: Plan): Promise<void> {
  const { planToJson } = await import("../lab/compare/plan");
  await writeWhole(path, planToJson(plan)).catch((error) => {
    throw cannotSave(path, writeCause(error));
  });
  tell(`Saved the settings as ${path}.`);
}

async function checkSettingsPath(path: string, taken: string[]): Promise<void> {
  await access(dirname(path), constants.W_OK).catch(() => {
    throw cannotSave(path, "its folder is missing or read-only");
  });
  const existing = await stat(path).catch(() => undefined);
  if (existing && !existing.isFile()) throw cannotSave(path, "that is a folder or a device");
  const [own, ...others] = await Promise.all([path, ...taken].map((each) => realpath(each).catch(() => resolve(each))));
  if (others.includes(own)) throw cannotSave(path, "this command uses that file already");
}

async function openVectors(path: string): Promise<Blob> {
  // openAsBlob gives one error for every fault.
  const found = await access(path, constants.R_OK)
    .then(() => stat(path))
    .catch((error) => Promise.reject(fileError(path, error)));
  if (!found.isFile()) throw new InputError(`"${path}" is a folder or a device: give --vectors a file.`);
  return openAsBlob(path);
}

interface ReadData {
  dataset: Dataset;
  /** The plan's read options, migrated if an earlier version saved it. */
  read: Plan["read"];
}

/** Reads the files as the plan says, and tells the user if they are not the data that it was saved with. */
async function replayData(files: string[], flags: RunFlags, stored: Plan): Promise<ReadData> {
  const { migratePlan, replayWarnings } = await import("../lab/compare/plan");
  const inputs = await readFilesInRoles(files, flags, flags.test);
  // The page knows a file by its name alone.
  const byName = inputs.map((file) => ({ ...file, name: basename(file.name) }));
  const plan = await migratePlan(stored, byName);
  const { dataset } = await openData(plan.read.files ? byName : inputs, plan.read);
  for (const warning of await replayWarnings(plan, dataset)) tell(warning);
  return { dataset, read: plan.read };
}

/** Checks the paths to be written first, so that a mistake in one costs no training. */
export async function openInputs(
  files: string[],
  flags: RunFlags,
  plan: Plan,
): Promise<ReadData & { vectorFile?: Blob }> {
  const { test, validation, vectors, replay, out, saveSettings } = flags;
  const inputs = [...files, test, validation, vectors].filter((path) => path !== undefined);
  if (out !== undefined) await checkModelPath(out, replay === undefined ? inputs : [...inputs, replay]);
  if (saveSettings !== undefined) await checkSettingsPath(saveSettings, out === undefined ? inputs : [...inputs, out]);
  const vectorFile = vectors === undefined ? undefined : await openVectors(vectors);
  const { dataset, read } =
    replay === undefined
      ? { ...(await openDataFromFlags(files, flags, test)), read: plan.read }
      : await replayData(files, flags, plan);
  await prepareEncoders(plan, dataset, flags);
  return { dataset, read, vectorFile };
}
