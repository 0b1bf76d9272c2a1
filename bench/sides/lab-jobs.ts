import { indices } from "../../src/data/random";
import { explainText } from "../../src/lab/explain";
import { collect, type Dataset, type InputFile, openData, type Role } from "../../src/lab/inspect";
import { Lab } from "../../src/lab/lab";
import {
  MEASURED_TOKENS,
  measuredSettings,
  startLearner,
  type TrainingTimer,
  trainingTimer,
  type Workload,
} from "../../src/lab/measure";
import { createUntrainedEncoder } from "../../src/lab/measure-encoding";
import { measurePeak } from "../../src/lab/measure-peak";
import { openModel } from "../../src/lab/model-file";
import type { Platform } from "../../src/lab/platform";
import { RunControl } from "../../src/lab/run";
import { openTextStream, type ScoredRow, scoreRows } from "../../src/lab/score-file";
import type { Classifier, Learner } from "../../src/models/architecture";
import type { CheckpointFiles } from "../../src/models/pretrained/files";
import type { BackendName, Engine } from "../../src/ops/engine";
import { startEngine } from "../../src/ops/start-engine";
import { textSettings } from "../../src/text/settings";
import { createTokenizer } from "../../src/text/tokenize";
import { mean } from "../statistics";
import { countEpochs, type EpochCounts } from "./gpu-counts";
import { flopsPerRow } from "./useful-work";

export interface TrainingCase extends Workload {
  path: string;
  /** Only the file's first rows. */
  rows?: number;
  backend?: BackendName;
  threads?: number;
}

interface Table {
  dataset: Dataset;
  /** The tokens read of each text. */
  lengths: number[];
}

const COLUMNS = { textColumns: ["text"], labelColumn: "label" };
const ENCODER = { model: "minilm" };

function secondsSince(started: number): number {
  return (performance.now() - started) / 1000;
}

/** All that the benchmark asks of the lab, in Node and in a browser worker alike. Only plain data goes in and out. */
export class LabJobs {
  private readonly lab: Lab;
  private readonly tables = new Map<string, Table>();
  private readonly gpus = new Map<BackendName, Engine>();
  private trainings: { learner: Learner; time: TrainingTimer }[] = [];
  private classifier?: Classifier;
  private checkpointFiles: CheckpointFiles = {};
  private scoring?: { batches: AsyncIterator<ScoredRow[]>; done: number };

  constructor(
    platform: Platform,
    private readonly readChunks: (path: string) => AsyncIterable<Uint8Array>,
  ) {
    // The shelf has one checkpoint, whatever name is asked for.
    const shelf = { hub: {}, find: async () => this.checkpointFiles, keep: async () => {} };
    this.lab = new Lab({ ...platform, shelf });
  }

  /** Rejects, with the reason, where the back end cannot run. */
  async describe(backend: BackendName): Promise<Pick<Engine, "detail" | "emulated">> {
    const { detail, emulated } = await this.engine(backend);
    return { detail, emulated };
  }

  /** Sets a model up and trains it for `warmUp` seconds. `flops` is for a row of a sequence model. */
  async startTraining(job: TrainingCase, warmUp: number): Promise<{ id: number; meanTokens: number; flops: number }> {
    const { dataset, lengths: all } = await this.table(job.path);
    const lengths = all.slice(0, job.rows);
    const rows = { train: indices(lengths.length), validation: indices(0) };
    const learner = await startLearner(this.lab, await this.engine(job.backend, job.threads), dataset, rows, job);
    const flops = await flopsPerRow(learner, measuredSettings(job) as object, lengths);
    const time = await trainingTimer(learner, warmUp);
    return { id: this.trainings.push({ learner, time }) - 1, meanTokens: mean(lengths), flops };
  }

  /** Rows a second. */
  timeTraining(id: number, seconds: number): Promise<number> {
    return this.trainings[id].time(seconds);
  }

  async endTrainings(): Promise<void> {
    for (const { learner } of this.trainings) learner.dispose();
    this.trainings = [];
  }

  async peak(seconds: number): Promise<number> {
    return measurePeak(await this.lab.cpu(), seconds);
  }

  /** Trains on a few rows. The file's longest text is among them, as that can set the number of calls. */
  async countGpuWork(job: TrainingCase & { rows: number }, epochs: number): Promise<EpochCounts[]> {
    const { dataset, lengths } = await this.table(job.path);
    const train = indices(Math.min(job.rows, lengths.length));
    train[0] = lengths.indexOf(lengths.reduce((a, b) => Math.max(a, b)));
    const engine = await this.engine(job.backend);
    const learner = await startLearner(this.lab, engine, dataset, { train, validation: train.slice(-8) }, job);
    return countEpochs(engine, learner, epochs).finally(() => learner.dispose());
  }

  async fileToScore(model: string, train: string, test: string): Promise<{ seconds: number; macroF1: number }> {
    const started = performance.now();
    const { dataset } = await openData([await this.read(train, "train"), await this.read(test, "test")], COLUMNS);
    const request = { model, settings: {}, seed: 1, backend: "auto" } as const;
    const { report } = await this.lab.train(dataset, request, new RunControl(), () => {});
    return { seconds: secondsSince(started), macroF1: report.evaluation.macroF1.value };
  }

  async timeOpening(path: string): Promise<{ seconds: number; rows: number }> {
    const started = performance.now();
    const { summary } = await openData([await this.read(path)]);
    return { seconds: secondsSince(started), rows: summary.rows };
  }

  async openModel(path: string): Promise<void> {
    this.classifier = await this.lab.classifier(openModel((await this.read(path)).bytes).model, { backend: "cpu" });
  }

  /** Takes a checkpoint's files, by their names in its folder. Its head stays untrained, which costs the same. */
  async openEncoder(paths: Record<string, string>): Promise<void> {
    for (const [file, path] of Object.entries(paths)) {
      this.checkpointFiles[file] = new Blob([(await this.read(path)).bytes as BlobPart]);
    }
    this.classifier = await this.lab.classifier(await createUntrainedEncoder(this.lab), { backend: "cpu" });
  }

  /** Texts a second. */
  async timeEncoding(texts: string[]): Promise<number> {
    const started = performance.now();
    await this.model().predict(texts);
    return texts.length / secondsSince(started);
  }

  /** Trains the open encoder on a file's first rows. Gives an id for `timeTraining`. */
  async startFineTuning(path: string, count: number): Promise<number> {
    const { dataset } = await this.table(path);
    const rows = { train: indices(Math.min(count, dataset.texts.length)), validation: indices(0) };
    const learner = await startLearner(this.lab, await this.engine(), dataset, rows, ENCODER);
    return this.trainings.push({ learner, time: await trainingTimer(learner, 0) }) - 1;
  }

  async timeExplanation(text: string, samples: number): Promise<number> {
    const started = performance.now();
    await explainText(this.model(), text, { samples });
    return secondsSince(started);
  }

  async openScoring(path: string): Promise<void> {
    const stream = await openTextStream({ name: path, chunks: this.readChunks(path) }, COLUMNS);
    this.scoring = { batches: scoreRows(this.model(), stream), done: 0 };
  }

  /** Scores on until `total` rows are done. Gives rows a second. */
  async timeScoring(total: number): Promise<number> {
    const { scoring } = this;
    if (!scoring) throw new Error("No file is open for scoring.");
    const [started, before] = [performance.now(), scoring.done];
    while (scoring.done < total) {
      const { done, value } = await scoring.batches.next();
      if (done) throw new Error(`The file ended after ${scoring.done} rows of ${total}.`);
      scoring.done += value.length;
    }
    return (scoring.done - before) / secondsSince(started);
  }

  private model(): Classifier {
    if (!this.classifier) throw new Error("No model is open.");
    return this.classifier;
  }

  private async engine(backend: BackendName = "cpu", threads?: number): Promise<Engine> {
    if (backend === "cpu") return this.lab.cpu(threads);
    const engine = this.gpus.get(backend) ?? (await startEngine(backend, this.lab.platform, 1));
    this.gpus.set(backend, engine);
    return engine;
  }

  private async read(name: string, role?: Role): Promise<InputFile> {
    return { name, role, bytes: await collect({ name, chunks: this.readChunks(name) }) };
  }

  private async table(path: string): Promise<Table> {
    const known = this.tables.get(path);
    if (known) return known;
    const { dataset } = await openData([await this.read(path)], COLUMNS);
    const tokenizer = createTokenizer(textSettings.parse({}));
    const lengths = dataset.texts.map((text) => Math.min(MEASURED_TOKENS, tokenizer.words(text).length));
    this.tables.set(path, { dataset, lengths });
    return { dataset, lengths };
  }
}
