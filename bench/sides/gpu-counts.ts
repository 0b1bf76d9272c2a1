import * as tf from "@tensorflow/tfjs-core";
import type { Learner } from "../../src/models/architecture";
import type { Engine } from "../../src/ops/engine";

export interface EpochCounts {
  /** Of the step that made the most. */
  dispatches: number;
  /** In all its steps. */
  readBacks: number;
  /** WebGL programs linked, in its steps and its validation. */
  shaders: number;
}

/** Counts calls to some of an object's methods from now on. */
function countCalls<Owner extends object>(owner: Owner, methods: (keyof Owner)[]): () => number {
  let calls = 0;
  for (const method of methods) {
    owner[method] = new Proxy(owner[method] as object, {
      apply(original, self, args) {
        calls++;
        return Reflect.apply(original as () => unknown, self, args);
      },
    }) as Owner[keyof Owner];
  }
  return () => calls;
}

/** Trains and validates for some epochs, and counts what each asked of the GPU. */
export async function countEpochs(engine: Engine, learner: Learner, epochs: number): Promise<EpochCounts[]> {
  const reads = engine.run(() => countCalls(tf.backend(), ["read", "readSync"]));
  const links = engine.name === "webgl" ? countCalls(WebGL2RenderingContext.prototype, ["linkProgram"]) : () => 0;
  const counts: EpochCounts[] = [];
  for (let epoch = 0; epoch < epochs; epoch++) {
    const [readsBefore, linksBefore] = [reads(), links()];
    let dispatches = 0;
    let before = engine.dispatches();
    for (const _ of learner.epoch()) {
      dispatches = Math.max(dispatches, engine.dispatches() - before);
      before = engine.dispatches();
    }
    const readBacks = reads() - readsBefore;
    await learner.takeTally();
    for await (const _ of learner.validationLogits());
    counts.push({ dispatches, readBacks, shaders: links() - linksBefore });
  }
  return counts;
}
