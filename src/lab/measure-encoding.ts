import { indices } from "../data/random";
import { splitIntoBatches } from "../inference/batching";
import { findArchitecture } from "../models";
import type { SavedModel } from "../models/architecture";
import type { Checkpoint } from "../models/pretrained/checkpoint";
import type { Engine } from "../ops/engine";
import type { Dataset } from "./inspect";
import type { Lab } from "./lab";
import { measuredSettings, startLearner } from "./measure";
import { type GpuWorkload, profileSteps, type StepProfile } from "./measure-profile";

/** MiniLM with an untrained head, which does not affect speed. Without `checkpoint`, it loads the one on the device. */
export async function createUntrainedEncoder(lab: Lab, checkpoint?: Checkpoint): Promise<SavedModel> {
  const workload = { model: "minilm", checkpoint };
  const classes = ["no", "yes"];
  const dataset = { classes, texts: classes, labels: indices(2) } as Dataset;
  const rows = { train: indices(2), validation: indices(0) };
  const learner = await startLearner(lab, await lab.cpu(), dataset, rows, workload);
  const state = await learner.snapshot().finally(() => learner.dispose());
  return { architecture: workload.model, settings: measuredSettings(workload), classes, state, temperature: 1 };
}

/** Profiling needs synchronous steps, so this submits the inference service's batches without awaiting each. */
async function profileEncoding(engine: Engine, model: SavedModel, texts: string[]): Promise<StepProfile> {
  const scorer = await findArchitecture(model.architecture).createScorer(model);
  const loaded = await scorer.load(async () => engine);
  const limits = { tokens: scorer.maxBatchTokens.webgpu ?? scorer.maxBatchTokens.cpu, texts: texts.length };
  const batching = { countTokens: (input: unknown) => scorer.countTokens(input), getLimits: () => limits };
  const pending: Promise<unknown>[] = [];
  const enqueue = (): number => {
    const inputs = texts.map((text) => scorer.encode(text));
    for (const batch of splitIntoBatches(inputs, batching)) pending.push(loaded.forward(batch));
    return 1;
  };
  const finish = (): Promise<unknown> => Promise.all(pending.splice(0));
  try {
    enqueue();
    await finish();
    return await profileSteps(engine, 0, enqueue, finish);
  } finally {
    loaded.dispose();
  }
}

/**
 * Scores `texts` through the inference service, tokenizing included, in texts a second. A step is one call with all
 * of them. `engine` must be the WebGPU engine of `lab.devices`.
 */
export async function startEncodingWorkload(
  lab: Lab,
  engine: Engine,
  checkpoint: Checkpoint,
  texts: string[],
): Promise<GpuWorkload> {
  const model = await createUntrainedEncoder(lab, checkpoint);
  const classifier = await lab.classifier(model, { backend: "webgpu", requireBackend: true });
  async function measureRate(seconds: number): Promise<number> {
    const started = performance.now();
    let textCount = 0;
    do {
      await classifier.predict(texts);
      textCount += texts.length;
    } while (performance.now() - started < 1000 * seconds);
    const rate = (1000 * textCount) / (performance.now() - started);
    const { name, reason } = classifier.getBackend();
    if (name !== "webgpu") throw new Error(`Encoding fell back to the CPU. ${reason}`);
    return rate;
  }
  await measureRate(0).catch((error) => {
    classifier.dispose();
    throw error;
  });
  return { measureRate, profile: () => profileEncoding(engine, model, texts), dispose: () => classifier.dispose() };
}
