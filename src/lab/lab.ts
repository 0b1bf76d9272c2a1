import type { Dataset } from "../data/dataset";
import { DevicePool } from "../inference/device-pool";
import type { Classifier, SavedModel } from "../models/architecture";
import type { Engine } from "../ops/engine";
import { explainMemory } from "../ops/failures";
import { parseWordVectors, type WordVectors } from "../text/word-vectors";
import { type ClassifierOptions, openClassifier } from "./classifier";
import type { Platform } from "./platform";
import type { OnSavepoint, Run, RunControl, RunEvent, RunRequest } from "./run";
import { trainAndTest } from "./train";

/** Trains and runs models. It holds what is costly to start: threads, the GPU and word vectors. */
export class Lab {
  readonly devices: DevicePool;
  private vectors?: Promise<WordVectors>;

  constructor(readonly platform: Platform) {
    this.devices = new DevicePool(platform);
  }

  train(
    dataset: Dataset,
    request: RunRequest,
    control: RunControl,
    onEvent: (event: RunEvent) => void,
    onSavepoint?: OnSavepoint,
  ): Promise<Run> {
    return trainAndTest(this, dataset, request, { control, onEvent, onSavepoint }).catch((error) => {
      throw explainMemory(error);
    });
  }

  /** Wherever a model was trained, it runs on the CPU or, within 1e-3 of that, on WebGPU. */
  classifier(model: SavedModel, options?: ClassifierOptions): Promise<Classifier> {
    return openClassifier(model, this.devices, options);
  }

  /** The SIMD back end, with as many of the threads asked for as there can be. It lasts as long as the lab. */
  cpu(threads?: number): Promise<Engine> {
    return this.devices.leaseCpu(threads).engine();
  }

  wordVectors(): Promise<WordVectors> {
    this.vectors ??= this.platform.loadAsset("glove.bin").then(parseWordVectors);
    this.vectors.catch(() => {
      this.vectors = undefined;
    });
    return this.vectors;
  }

  dispose(): void {
    this.devices.dispose();
  }
}
