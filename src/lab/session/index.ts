import type { CarriedOptions } from "../../data/carry-options";
import { TEST_SHARE } from "../../data/dataset";
import type { Diagram } from "../../models/architecture";
import type { ModelCard } from "../catalog";
import type { Explanation } from "../explain";
import type { DataSummary, ReadOptions } from "../inspect";
import type { MODEL_EXTENSION } from "../model-file";
import type { Platform } from "../platform";
import type { Prediction } from "../predict";
import type { Preset } from "../presets";
import { copyFiles, type FileCopies } from "../saved/files";
import type { FileTest } from "./compare";
import { checkTotalSize, SessionData } from "./data";
import type { InsightCalls, SessionInsight } from "./insight";
import { type ModelView, SessionModel, type Tested } from "./model";
import { PARTS, type Parts } from "./parts";
import { type OtherData, Workbench } from "./workbench";

export type { Evaluation, Score } from "../../evaluate/evaluation";
export type { AttachmentKind, DataRef, InactiveOptions, Item, ItemOf, Listing } from "../../store/browser/items";
export type { LIBRARY_NAME } from "../../store/browser/shelf";
export type { TextSettings } from "../../text/settings";
export type * from "../compare/types";
export type { ClassExplanation, ExplainedToken } from "../explain";
export type * from "../inspect";
export type * from "../profile/types";
export type { RowExcerpt, Term } from "../row-search";
export type * from "../run";
export type { Attachment, Means, Origin } from "./library";
export type { Job, JobEvent } from "./training";
export type {
  Diagram,
  Explanation,
  FileCopies,
  FileTest,
  InsightCalls,
  ModelCard,
  ModelView,
  OtherData,
  Parts,
  Prediction,
  Preset,
};
export type ModelExtension = typeof MODEL_EXTENSION;

export interface Catalog {
  models: ModelCard[];
  defaultModel: string;
  /** The settings of the text pipeline, which every architecture has. */
  textSettingKeys: string[];
  presets: Preset[];
  /** The default share of rows that is kept for testing. */
  testShare: number;
  maxThreads: number;
}

/**
 * One tab's data, run and model: the face that the worker shows to the page. A call that fails changes nothing.
 * Each part of the lab is imported on first use, so reading a file never waits for the engine to download.
 */
export class Session {
  private readonly bench: Workbench;
  private readonly parts = new Map<keyof Parts, Promise<object>>();
  private dataInsight?: SessionInsight;
  /** Pause and Stop wait for this, lest they overtake the job that they are meant for. */
  private partsLoaded = Promise.resolve();

  constructor(platform: Platform) {
    this.bench = new Workbench(platform);
  }

  /** Calls a method of one of the parts. */
  call(name: keyof Parts, method: string, ...values: unknown[]): Promise<unknown> {
    const part = this.parts.get(name) ?? this.startPart(name);
    const result = part.then((started) => Reflect.apply(Reflect.get(started, method), started, values));
    this.partsLoaded = Promise.allSettled([this.partsLoaded, part]).then(() => {});
    return result;
  }

  copyFiles(files: File[]): Promise<FileCopies> {
    checkTotalSize(files);
    return this.bench.spareTime.claimFor(() => copyFiles(files));
  }

  /** With `onlyIfUsable`, files whose summary has a problem leave the open data as it is. */
  async openData(
    files: File[],
    options: ReadOptions,
    onlyIfUsable: boolean,
    onProgress?: (share: number) => void,
  ): Promise<DataSummary> {
    const data = await this.bench.spareTime.claimFor(() => SessionData.open(files, options, onProgress));
    if (!(onlyIfUsable && data.summary.problem)) this.adoptData(data);
    return data.summary;
  }

  async rereadData(options: ReadOptions, onProgress?: (share: number) => void): Promise<DataSummary> {
    const data = await this.bench.spareTime.claimFor(() => this.bench.openData().reread(options, onProgress));
    this.adoptData(data);
    return data.summary;
  }

  /** Leaves the open data as it is: pass the result to `rereadData`. */
  carryOptions(
    current: ReadOptions,
    changed: CarriedOptions,
    onProgress: (share: number) => void,
  ): Promise<CarriedOptions> {
    return this.bench.spareTime.claimFor(() => this.bench.openData().carryOptions(current, changed, onProgress));
  }

  /** Calls a method of the open data's `SessionInsight`. */
  async insight(name: keyof InsightCalls, values: unknown[]): Promise<unknown> {
    const { SessionInsight } = await import("./insight");
    const dataset = this.bench.dataset();
    this.dataInsight ??= new SessionInsight(dataset, this.bench.spareTime, async () =>
      (await this.bench.lab()).wordVectors(),
    );
    return Reflect.apply(this.dataInsight[name], this.dataInsight, values);
  }

  async encodings(): Promise<readonly string[]> {
    return (await import("../inspect")).ENCODINGS;
  }

  skippedRowsFile(): Promise<File> {
    return this.bench.openData().skippedRowsFile();
  }

  async catalog(): Promise<Catalog> {
    const [{ listModels, DEFAULT_MODEL }, { textSettings }, { listPresets }] = await Promise.all([
      import("../catalog"),
      import("../../text/settings"),
      import("../presets"),
    ]);
    const textSettingKeys = Object.keys(textSettings.shape);
    return {
      models: listModels(),
      defaultModel: DEFAULT_MODEL,
      textSettingKeys,
      presets: listPresets(),
      testShare: TEST_SHARE,
      maxThreads: this.bench.platform.maxThreads,
    };
  }

  async diagram(model: string, settings: Record<string, unknown>): Promise<Diagram> {
    return (await import("../catalog")).diagramOf(model, settings);
  }

  async pause(): Promise<void> {
    await this.partsLoaded;
    this.bench.pause();
  }

  async resume(): Promise<void> {
    await this.partsLoaded;
    this.bench.resume();
  }

  async stop(): Promise<void> {
    await this.partsLoaded;
    this.bench.stop();
  }

  /** Given what it was tested on, it has its test texts again, unless that data now reads otherwise. */
  async openModel(file: File, tested?: Tested, other?: OtherData): Promise<ModelView> {
    const dataset = tested && (await this.bench.datasetOf(other).catch(() => undefined));
    const evidence = tested && dataset && { ...tested, dataset };
    return this.bench.adopt(await SessionModel.fromFile(await this.bench.lab(), file, evidence));
  }

  closeModel(): void {
    this.bench.closeModel();
  }

  closeData(): void {
    this.adoptData(undefined);
  }

  /** Reads files, and leaves the open data as it is. */
  async summarise({ files, options }: OtherData): Promise<DataSummary> {
    return (await SessionData.open(files, options)).summary;
  }

  /** One promise a part keeps its calls in order. A failed download is tried again at the next call. */
  private startPart(name: keyof Parts): Promise<object> {
    const part = PARTS[name]().then(({ default: Part }) => new Part(this.bench));
    this.parts.set(name, part);
    part.catch(() => this.parts.delete(name));
    return part;
  }

  private adoptData(data: SessionData | undefined): void {
    this.bench.data = data;
    this.dataInsight?.close();
    this.dataInsight = undefined;
  }
}
