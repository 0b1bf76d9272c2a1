import { openData } from "../../src/lab/inspect";
import { Lab } from "../../src/lab/lab";
import type { Workload } from "../../src/lab/measure";
import { createRandomCheckpoint } from "../../src/lab/measure-checkpoint";
import { startEncodingWorkload } from "../../src/lab/measure-encoding";
import type { MatmulWorkload, StockBackend } from "../../src/lab/measure-matmul";
import type { MatmulShape } from "../../src/lab/measure-matmul-shapes";
import type { GpuWorkload, StepProfile } from "../../src/lab/measure-profile";
import { startTrainingWorkload } from "../../src/lab/measure-training";
import type { Platform } from "../../src/lab/platform";
import type { Checkpoint } from "../../src/models/pretrained/checkpoint";
import type { EncoderConfig } from "../../src/models/pretrained/config";
import type { Engine } from "../../src/ops/engine";

export interface EncoderSpec {
  config: EncoderConfig;
  /** The text of a tokenizer.json. */
  tokenizer: string;
}

export interface TrainingSpec extends Omit<Workload, "checkpoint"> {
  /** The text of a file with the columns text,label. */
  csv: string;
  encoder?: EncoderSpec;
}

function createCheckpoint({ config, tokenizer }: EncoderSpec): Checkpoint {
  return createRandomCheckpoint(config, JSON.parse(tokenizer));
}

/** The lab on WebGPU, in Node and in a browser worker alike. It holds one workload at a time. */
export class GpuJobs {
  private readonly lab: Lab;
  private engine?: Promise<Engine>;
  private stockBackend?: StockBackend;
  private workload?: GpuWorkload | MatmulWorkload;

  constructor(platform: Platform) {
    this.lab = new Lab(platform);
  }

  /** Rejects, with the reason, where WebGPU cannot run. */
  async describe(): Promise<Pick<Engine, "detail" | "emulated">> {
    const { detail, emulated } = await this.getEngine();
    return { detail, emulated };
  }

  /** Returns the batch size. */
  async startTraining({ csv, encoder, ...workload }: TrainingSpec, warmUpSeconds: number): Promise<number> {
    this.disposeWorkload();
    const file = { name: "train.csv", bytes: new TextEncoder().encode(csv) };
    const { dataset } = await openData([file], { textColumns: ["text"], labelColumn: "label" });
    const checkpoint = encoder && createCheckpoint(encoder);
    const engine = await this.getEngine();
    const training = await startTrainingWorkload(this.lab, engine, dataset, { ...workload, checkpoint }, warmUpSeconds);
    this.workload = training;
    return training.batchSize;
  }

  async startEncoding(encoder: EncoderSpec, texts: string[]): Promise<void> {
    this.disposeWorkload();
    this.workload = await startEncodingWorkload(this.lab, await this.getEngine(), createCheckpoint(encoder), texts);
  }

  async startMatmul(shape: MatmulShape): Promise<void> {
    this.disposeWorkload();
    const engine = await this.getEngine();
    const { startMatmulWorkload, startStockBackend } = await import("../../src/lab/measure-matmul");
    this.stockBackend ??= await startStockBackend(await this.lab.platform.loadGpu());
    this.workload = await startMatmulWorkload(engine, this.stockBackend, shape);
  }

  measureRate(seconds: number): Promise<number> {
    return this.getWorkload().measureRate(seconds);
  }

  measureStockRate(seconds: number): Promise<number> {
    return (this.getWorkload() as MatmulWorkload).measureStockRate(seconds);
  }

  profile(seconds: number): Promise<StepProfile> {
    return this.getWorkload().profile(seconds);
  }

  private getEngine(): Promise<Engine> {
    this.engine ??= this.lab.devices.leaseGpu().engine();
    return this.engine;
  }

  private getWorkload(): GpuWorkload {
    if (!this.workload) throw new Error("No workload has been started.");
    return this.workload;
  }

  private disposeWorkload(): void {
    this.workload?.dispose();
    this.workload = undefined;
  }
}
