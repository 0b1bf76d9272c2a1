import * as tf from "@tensorflow/tfjs-core";
import type { Engine } from "../engine";
import { fusedDevice, intTensor, kernel } from "../kernel";
import { word2vecReference } from "./reference";

export interface Word2VecSizes {
  width: number;
  negatives: number;
}

/** A word has an input vector, which is the result, and an output vector, which starts at zero. */
export interface Word2VecModel {
  /**
   * One step of gradient descent for each example, in order. An example is a count, that many context words, the true
   * word, and the negatives: the mean of the context's input vectors learns to tell the true word from those.
   */
  learn(examples: Int32Array, rate: number): void;
  /** The input vectors, [words, width]. */
  vectors(): Promise<Float32Array>;
  dispose(): void;
}

const word2vecSteps = kernel("word2vecSteps", {
  inputs: "out",
  outputs: "out",
  examples: "in",
  length: "int",
  width: "int",
  negatives: "int",
  rate: "float",
});

/** Each step depends on the last, which leaves a GPU nothing to do in parallel: only the CPU has this kernel. */
export function startWord2Vec(engine: Engine, initial: Float32Array, sizes: Word2VecSizes): Word2VecModel {
  if (!engine.run(() => fusedDevice() !== undefined)) return word2vecReference(initial, sizes);
  const [inputs, outputs] = engine.run(() => [tf.tensor1d(initial), tf.tensor1d(new Float32Array(initial.length))]);
  return {
    learn: (examples, rate) =>
      engine.run(() =>
        fusedDevice()?.launch(word2vecSteps, {
          inputs,
          outputs,
          examples: intTensor(examples),
          length: examples.length,
          ...sizes,
          rate,
        }),
      ),
    vectors: () => inputs.data<"float32">(),
    dispose: () => tf.dispose([inputs, outputs]),
  };
}
