import type { Plan } from "../lab/compare/types";
import type { Described, Sources } from "../lab/encoders/sources";
import type { CheckpointFacts, Survey } from "../lab/encoders/types";
import { type Dataset, InputError } from "../lab/inspect";
import { withLab } from "./model-file";
import { tell } from "./terminal";
import type { RunFlags } from "./train-flags";
import { clearProgress } from "./train-progress";

const megabytes = (bytes: number): string => `${Math.ceil(bytes / 1e6).toLocaleString("en")} MB`;

function roughly(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

function tellSurvey({ name, mode, forecasts, suggestion }: Survey): void {
  tell(`${name}, estimated for one run on this CPU:`);
  for (const each of forecasts) {
    const time = each.fits ? `about ${roughly(each.seconds)}` : "does not fit";
    tell(`  ${each.mode}: ${time}, ${(each.bytes / 1e9).toFixed(1)} GB${each.mode === mode ? " (chosen)" : ""}`);
  }
  if (suggestion && suggestion.mode !== mode) tell(`Consider --set mode=${suggestion.mode}: ${suggestion.reason}.`);
}

/** Downloads a checkpoint unless it is here. */
export async function fetchCheckpoint(sources: Sources, { name, downloadBytes }: CheckpointFacts): Promise<void> {
  if (downloadBytes === 0) return;
  tell(`Downloading ${name} (${megabytes(downloadBytes)}) from the Hugging Face hub. It is kept for next time.`);
  let tenths = 0;
  function onProgress(share: number): void {
    const line = `Downloaded ${megabytes(share * downloadBytes)} of ${megabytes(downloadBytes)}`;
    clearProgress();
    if (process.stderr.isTTY) process.stderr.write(line);
    else if (Math.floor(10 * share) > tenths) tell(line);
    tenths = Math.floor(10 * share);
  }
  await sources.download(name, { onProgress }).finally(clearProgress);
}

/** Says what a plan's encoders will cost, refuses those that cannot fit, and only then downloads. */
export async function prepareEncoders(plan: Plan, dataset: Dataset, flags: RunFlags): Promise<void> {
  const { encoderIn, Sources } = await import("../lab/encoders/sources");
  const entries = plan.kind === "run" ? [plan.entry] : (await import("../lab/compare/rows")).plannedRows(plan);
  const encoders = entries.flatMap((entry) => encoderIn(entry) ?? []);
  if (encoders.length === 0) return;
  // Naming an encoder on the command line asks for it. A settings file may be a stranger's.
  const asked = flags.replay === undefined || flags.download;
  const { measureDevice, survey } = await import("../lab/encoders/survey");

  await withLab(async (lab) => {
    const sources = new Sources(lab.platform.shelf);
    async function describe(name: string): Promise<Described> {
      const known = await sources.describe(name);
      if (asked || known?.facts.downloadBytes === 0) return known ?? sources.lookUp(name);
      const size = known ? ` (${megabytes(known.facts.downloadBytes)})` : "";
      throw new InputError(
        `These settings need ${name}${size}, which is not on this device: add --download to fetch it.`,
      );
    }
    const job = { dataset, device: await measureDevice(lab, flags.threads), testShare: plan.testShare };
    const wanted = new Map<string, CheckpointFacts>();
    const told = new Set<string>();
    for (const settings of encoders) {
      const result = survey(await describe(settings.checkpoint), settings, job);
      if (result.refusal) throw new InputError(result.refusal);
      if (!told.has(`${result.name} ${result.mode}`)) tellSurvey(result);
      told.add(`${result.name} ${result.mode}`);
      wanted.set(result.name, result);
    }
    for (const facts of wanted.values()) await fetchCheckpoint(sources, facts);
  });
}
