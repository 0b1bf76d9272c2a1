import { tinyCheckpoint } from "../../pretrained/testing/tiny-checkpoint";
import { smallJob } from "../../testing/small-job";
import { ENCODERS } from "../index";

export { validationLogits } from "../../testing/small-job";

export const [encoder] = ENCODERS;

/** The small job on a tiny checkpoint, with keys of its config.json changed. */
export async function tinyJob(engine, settings = {}, config = {}) {
  const checkpoint = await tinyCheckpoint({ config });
  return { ...smallJob(encoder, engine, { learningRate: 0.01, ...settings }), loadCheckpoint: async () => checkpoint };
}

/** Each pass's mean loss. */
export async function trainEpochs(learner, epochs) {
  const losses = [];
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const rows of learner.epoch()) losses.push((await learner.takeTally()).loss / rows);
  }
  return losses;
}
