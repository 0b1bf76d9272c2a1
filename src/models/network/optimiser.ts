import * as tf from "@tensorflow/tfjs-core";
import { type AdamState, adam } from "../../ops/adam";
import { type TensorValues, uploadParameters } from "../../ops/kernel";
import type { LearnerState } from "../architecture";
import { UnusableSavepoint } from "../saved-state";
import { readTensors } from "./tally";

const BETA1 = 0.9;
const BETA2 = 0.999;
const EPSILON = 1e-8;
const LEAST_RATE = 1e-6;

export interface StepOptions {
  /** How much of the learning rate this step takes, for a warm-up or a decay. */
  rateShare?: number;
  /** AdamW's. It spares a weight that is updated by rows. */
  weightDecay?: number;
  /** One number on the device, which multiplies every gradient. */
  scale?: tf.Tensor;
}

/** Adam over named weights, which it owns. Use it inside `Engine.run`. */
export class Optimiser {
  readonly weights: Record<string, tf.Variable> = {};
  /** Updates so far. */
  steps = 0;
  private readonly states: Record<string, AdamState> = {};
  private readonly owned: tf.Variable[] = [];

  constructor(
    initial: Record<string, Required<TensorValues>>,
    private rate: number,
  ) {
    const shapes = Object.entries(initial).map(([name, { shape }]) => [name, shape] as const);
    this.createStates(shapes, (name, part) => (part === "value" ? initial[name].values : undefined));
  }

  /** A gradient with `rows` covers only those rows of its weight. */
  update(
    gradients: { name: string; gradient: tf.Tensor; rows?: Int32Array }[],
    { rateShare = 1, weightDecay = 0, scale }: StepOptions = {},
  ): void {
    this.steps++;
    const rate = this.rate * rateShare;
    const squareCorrection = Math.sqrt(1 - BETA2 ** this.steps);
    const rates = {
      stepSize: (rate * squareCorrection) / (1 - BETA1 ** this.steps),
      epsilon: EPSILON * squareCorrection,
      beta1: BETA1,
      beta2: BETA2,
    };
    for (const { name, gradient, rows } of gradients) {
      adam(this.states[name], gradient, { ...rates, decay: rows ? 0 : rate * weightDecay, scale }, rows);
    }
  }

  /** Waits for the device. Call it outside `Engine.run`. */
  async save(): Promise<LearnerState> {
    const arrays = await readTensors(this.variables());
    return { arrays, numbers: { steps: this.steps, rate: this.rate } };
  }

  restore({ arrays, numbers }: LearnerState): void {
    for (const [key, variable] of this.variables()) {
      if (arrays[key]?.length !== variable.size) throw new UnusableSavepoint("does not fit the model");
    }
    const shapes = Object.entries(this.weights).map(([name, { shape }]) => [name, shape] as const);
    // Assigning to the variables would scatter them over separate buffers.
    this.dispose();
    this.createStates(shapes, (name, part) => arrays[`${name}.${part}`]);
    this.steps = numbers.steps;
    this.rate = numbers.rate;
  }

  halveRate(): void {
    this.rate = Math.max(LEAST_RATE, this.rate / 2);
  }

  dispose(): void {
    for (const variable of this.owned.splice(0)) variable.dispose();
  }

  /** Undefined values are zeros. */
  private createStates(
    shapes: (readonly [name: string, shape: number[]])[],
    getValues: (name: string, part: keyof AdamState) => Float32Array | undefined,
  ): void {
    try {
      const [values, means, squares] = (["value", "mean", "square"] as const).map((part) => {
        const tensors = uploadParameters(
          shapes.map(([name, shape]) => [name, { shape, values: getValues(name, part) }]),
        );
        const variables = shapes.map(([name]) => tf.variable(tensors[name]));
        this.owned.push(...variables);
        return variables;
      });
      shapes.forEach(([name], index) => {
        this.weights[name] = values[index];
        this.states[name] = { value: values[index], mean: means[index], square: squares[index] };
      });
    } catch (error) {
      // tfjs keeps a variable, and with it the back end's whole memory, until it is disposed of.
      this.dispose();
      throw error;
    }
  }

  private *variables(): Iterable<[key: string, tf.Variable]> {
    for (const [name, state] of Object.entries(this.states)) {
      for (const [part, variable] of Object.entries(state)) yield [`${name}.${part}`, variable];
    }
  }
}
