// The package's public types. This file is shipped as it is, and the code beside it is checked against it.

/** A `.slab` file: its address, its contents or, in Node, its path. A `File` is a `Blob`, and a `Buffer` a `Uint8Array`. */
export type ModelSource = string | URL | Blob | ArrayBuffer | Uint8Array;

export interface Prediction {
  /** By the model's decision rule, which can prefer a rare class to a likelier one. With the verdict "cannot-judge" it says nothing about the text. */
  label: string;
  /** By class. They add up to 1. */
  probabilities: Record<string, number>;
  /** "unsure" under a probability of 0.6, or with `outOfVocabulary`; "cannot-judge" for an empty text, or one whose words the model does not know. */
  verdict: "sure" | "unsure" | "cannot-judge";
  /** Present if most of the text is words that the model's vocabulary lacks, as in another language. */
  outOfVocabulary?: true;
  /** Where the text beyond the model's length starts, or null if it read all. */
  unreadFrom: number | null;
  /** Where it was computed. A long job moves to WebGPU, in a runtime that has it, if that is faster. */
  backend: "cpu" | "webgpu";
}

export interface Model {
  readonly classes: readonly string[];
  /** One prediction for each text, in order. A text's answer does not depend on the others. */
  predict(texts: readonly string[]): Promise<Prediction[]>;
  /** Frees the weights once the calls under way have ended. A program that is about to exit need not call it. */
  dispose(): void;
}

/** Rejects, with a sentence that names the cause, if the source cannot be read or is not a whole, unaltered model. */
export declare function loadModel(source: ModelSource): Promise<Model>;
