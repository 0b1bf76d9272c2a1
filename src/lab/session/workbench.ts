import type { Dataset } from "../../data/dataset";
import { RunControl, StoppedEarly } from "../../train/control";
import type { ReadOptions } from "../inspect";
import type { Lab } from "../lab";
import type { Platform } from "../platform";
import type { SavedWork } from "../saved";
import { SessionData } from "./data";
import { SpareTime } from "./jobs";
import type { ModelView, SessionModel } from "./model";

/** Data other than the open data, as when that has changed since a run began. */
export interface OtherData {
  files: File[];
  options: ReadOptions;
}

/** What the parts of a session share: the open data, the model in use, and the one job that can be steered. */
export class Workbench {
  data?: SessionData;
  readonly spareTime = new SpareTime();
  private current?: SessionModel;
  private control?: RunControl;
  private startedLab?: Lab;
  private saved?: SavedWork;

  constructor(readonly platform: Platform) {}

  async lab(): Promise<Lab> {
    const { Lab } = await import("../lab");
    this.startedLab ??= new Lab(this.platform);
    return this.startedLab;
  }

  async savedWork(): Promise<SavedWork> {
    const { SavedWork } = await import("../saved");
    this.saved ??= new SavedWork();
    return this.saved;
  }

  openData(): SessionData {
    return required(this.data, "data");
  }

  dataset(): Dataset {
    return this.openData().dataset();
  }

  async datasetOf(other?: OtherData): Promise<Dataset> {
    return other ? (await SessionData.open(other.files, other.options)).dataset() : this.dataset();
  }

  model(): SessionModel {
    return required(this.current, "model");
  }

  adopt(model: SessionModel): ModelView {
    this.current?.dispose();
    this.current = model;
    return model.view;
  }

  closeModel(): void {
    this.current?.dispose();
    this.current = undefined;
  }

  /** The one job that Pause and Stop act on. Gives null if Stop left it with nothing. */
  async steered<Result>(job: (control: RunControl) => Promise<Result>): Promise<Result | null> {
    if (this.control) throw new Error("A model is already training: stop it, or wait for it to finish.");
    const control = new RunControl();
    this.control = control;
    this.spareTime.claim(control);
    try {
      return await job(control);
    } catch (error) {
      if (error instanceof StoppedEarly) return null;
      throw error;
    } finally {
      this.control = undefined;
      this.spareTime.release(control);
    }
  }

  pause(): void {
    this.control?.pause();
    if (!this.control?.stopped) this.spareTime.release(this.control);
  }

  resume(): void {
    if (this.control) this.spareTime.claim(this.control);
    this.control?.resume();
  }

  stop(): void {
    if (this.control) this.spareTime.claim(this.control);
    this.control?.stop();
  }
}

export function required<Value>(value: Value | undefined, name: string): Value {
  if (value === undefined) throw new Error(`No ${name} is open: open a file first.`);
  return value;
}
