import * as tf from "@tensorflow/tfjs-core";
import type { SavedModel, Scorer } from "../architecture";
import { savedBlueprint } from "../pretrained/checkpoint";
import { savedArray } from "../saved-state";
import { workPerToken } from "./cost";
import { Forward } from "./forward";
import type { Pass } from "./pass";
import { getMaxBatchTokens, runPass } from "./reader";
import { tokenLimit } from "./recipe";
import type { EncoderSettings } from "./settings";
import { bodyShapes, headShapes, upload } from "./weights";

export async function createEncoderScorer({
  settings,
  state,
  classes,
}: SavedModel<EncoderSettings>): Promise<Scorer<Int32Array>> {
  const { config, tokenizer } = await savedBlueprint(state);
  const shapes = { ...bodyShapes(config), ...headShapes(config, classes.length) };
  for (const [name, [rows, columns]] of Object.entries(shapes)) savedArray(state, name, rows * columns);
  const words = savedArray(state, "words", config.vocabulary * config.width);
  const limit = tokenLimit(config, settings);

  return {
    workPerToken: workPerToken(config),
    maxBatchTokens: getMaxBatchTokens(config),
    encode: (text) => tokenizer.encode(text, limit),
    read: (text) => tokenizer.read(text, limit),
    encodeAndRead: (text) => tokenizer.encodeAndRead(text, limit),
    countTokens: ({ length }) => length,
    async load(getEngine) {
      const engine = await getEngine();
      const weights = engine.run(() => upload(state.arrays, shapes));
      function computeLogits(pass: Pass): tf.Tensor2D {
        const forward = new Forward(config, weights, pass);
        return forward.logits(forward.encode(forward.lookUp(words)));
      }
      return { forward: (inputs) => runPass(engine, inputs, computeLogits), dispose: () => tf.dispose(weights) };
    },
  };
}
