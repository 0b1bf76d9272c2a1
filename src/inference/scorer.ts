import type { Engine } from "../ops/engine";
import type { Token } from "../text/token";

/** How a model sees a text. */
export interface Reading {
  /** The tokens that it reads. */
  tokens: Token[];
  /** How many of those it learnt anything about. */
  known: number;
  /** From `measureCoverage`. Unlike `known`, it gives no credit for parts of words. Absent means 1. */
  coverage?: number;
  /** Where the text beyond the model's length starts, or null if it reads all. */
  unreadFrom: number | null;
}

/** The maximum token count of one batch. `webgpu` is absent for a model that has no kernels. */
export interface BatchTokenLimits {
  cpu: number;
  webgpu?: number;
}

/** A trained model's text pipeline and forward pass, on no device yet. `Input` is one tokenised text. */
export interface Scorer<Input = unknown> {
  /** Multiply-adds for each token, given by a model so slow that LIME must ration its samples. */
  workPerToken?: number;
  maxBatchTokens: BatchTokenLimits;
  encode(text: string): Input;
  read(text: string): Reading;
  /** The results of `encode` and `read`, from one tokenisation. */
  encodeAndRead(text: string): { input: Input; reading: Reading };
  countTokens(input: Input): number;
  /** Uploads the weights. A model that has no kernels never calls `getEngine`. */
  load(getEngine: () => Promise<Engine>): Promise<LoadedScorer<Input>>;
}

/** A model's weights on one device. */
export interface LoadedScorer<Input = unknown> {
  /**
   * One forward pass: [inputs, outputs], flat. A row does not depend on its neighbours. The work is submitted before
   * this returns, so several calls can be in flight.
   */
  forward(inputs: Input[]): Promise<Float32Array>;
  dispose(): void;
}
