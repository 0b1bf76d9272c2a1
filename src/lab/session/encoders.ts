import { InputError } from "../../data/input-error";
import type { Recipe } from "../../models/presets";
import { READY_CLASSIFIER } from "../../models/pretrained/known";
import { forgetCheckpoint, type KeptCheckpoint, keepFolder, keptCheckpoints } from "../browser-shelf";
import { labelsOf, readyRun } from "../encoders/ready";
import { encoderIn, Sources } from "../encoders/sources";
import { type Device, getMemoryLimits, measureDevice, refusalToScore, survey } from "../encoders/survey";
import type { CheckpointFacts, Survey } from "../encoders/types";
import { RunControl, type RunRequest } from "../run";
import { type ModelView, modelFileOf, SessionModel } from "./model";
import type { Workbench } from "./workbench";

export type * from "../encoders/types";
export type { KeptCheckpoint };

export type EncoderRun = Pick<RunRequest, "seed" | "threads" | "testShare">;

/** Pretrained encoders: what they cost here, and getting them. Only `lookUp` and `download` use the network. */
export default class EncodersPart {
  private readonly sources: Sources;
  private readonly devices = new Map<number | undefined, Device>();
  private task?: AbortController;

  constructor(private readonly bench: Workbench) {
    this.sources = new Sources(bench.platform.shelf);
  }

  /** Null for a model with no encoder. Just the checkpoint's name, if it has yet to be looked up. */
  async survey(recipe: Recipe, { threads, testShare }: EncoderRun): Promise<Survey | string | null> {
    const settings = encoderIn(recipe);
    if (!settings) return null;
    const described = await this.sources.describe(settings.checkpoint);
    if (!described) return settings.checkpoint;
    const dataset = this.bench.dataset();
    const device = this.devices.get(threads) ?? (await measureDevice(await this.bench.lab(), threads));
    this.devices.set(threads, device);
    return survey(described, settings, { dataset, device, testShare });
  }

  /** Of a classifier, by default the lab's usual one. Just its name, if it has yet to be looked up. */
  async classifierFacts(name = READY_CLASSIFIER): Promise<CheckpointFacts | string> {
    const facts = (await this.sources.describe(name))?.facts;
    if (!facts) return name;
    labelsOf(facts);
    const refusal = refusalToScore(facts, await getMemoryLimits(await this.bench.lab()));
    if (refusal) throw new InputError(refusal);
    return facts;
  }

  async lookUp(name: string): Promise<void> {
    await this.sources.lookUp(name);
  }

  /** False if it was cancelled. */
  async download(name: string, onProgress: (share: number) => void): Promise<boolean> {
    return (await this.cancellable((signal) => this.sources.download(name, { signal, onProgress }))) !== null;
  }

  /** Makes a classifier on this device the model in use, tested on the open data if it can be. Null if cancelled. */
  useAsItIs(name: string, setup: EncoderRun, onProgress: (share: number) => void): Promise<ModelView | null> {
    const { bench } = this;
    const dataset = bench.data?.summary.problem === null ? bench.dataset() : undefined;
    return this.cancellable(async (signal) => {
      const lab = await bench.lab();
      const control = new RunControl();
      async function breathe(share: number): Promise<void> {
        onProgress(share);
        await control.breathe();
        signal.throwIfAborted();
      }
      const { run, testedOn } = await readyRun(lab, name, { ...setup, dataset, breathe });
      const model = await (testedOn
        ? SessionModel.fromRun(lab, run, testedOn)
        : SessionModel.fromFile(lab, await modelFileOf(run)));
      // Its test rows are numbered by the checkpoint's classes, so they could not be put back beside the data.
      return { ...bench.adopt(model), tested: undefined };
    });
  }

  cancel(): void {
    this.task?.abort();
  }

  keepFolder(files: File[]): Promise<string> {
    return keepFolder(files);
  }

  kept(): Promise<KeptCheckpoint[]> {
    return keptCheckpoints();
  }

  forget(name: string): Promise<void> {
    return forgetCheckpoint(name);
  }

  private async cancellable<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result | null> {
    this.task = new AbortController();
    const { signal } = this.task;
    return work(signal).catch((error) => (signal.aborted ? null : Promise.reject(error)));
  }
}
