import * as tf from "@tensorflow/tfjs-core";

/** A kernel's argument: a tensor that it reads, a tensor that it writes (and may read), or a number. */
export type Slot = "in" | "out" | "int" | "float";
export type Slots = Record<string, Slot>;

/** The contract between an op and its two implementations. Both take the arguments in the order of `slots`. */
export interface Kernel<S extends Slots = Slots> {
  name: string;
  slots: S;
}

/** A null tensor is one that the kernel does not touch with these arguments. */
export type KernelArguments<S extends Slots = Slots, Tensor = tf.Tensor> = {
  [Name in keyof S]: S[Name] extends "in" | "out"
    ? Tensor | null
    : S[Name] extends "int" | "float"
      ? number
      : Tensor | null | number;
};

export function kernel<const S extends Slots>(name: string, slots: S): Kernel<S> {
  return { name, slots };
}

/** A tensor's shape and contents. Without `values` it is zeros. */
export interface TensorValues {
  shape: number[];
  values?: Float32Array;
}

/** A tfjs back end that runs the lab's own kernels. */
export interface FusedDevice {
  /** An uninitialised float tensor. */
  allocate<R extends tf.Rank = tf.Rank.R2>(shape: tf.ShapeMap[R]): tf.Tensor<R>;
  launch<S extends Slots>(kernel: Kernel<S>, args: KernelArguments<S>): void;
  /** Stores weights side by side, so that one dispatch can update many. */
  uploadParameters?(parameters: TensorValues[]): tf.Tensor[];
  /** Lays out the gradients of such weights in the same way. */
  allocateGradient?<R extends tf.Rank>(weights: tf.Tensor<R>): tf.Tensor<R>;
}

/** The active back end if it has fused kernels. Elsewhere an op runs its reference. */
export function fusedDevice(): FusedDevice | undefined {
  const backend = tf.backend();
  return "launch" in backend ? (backend as unknown as FusedDevice) : undefined;
}

/** Float tensors for a model's weights, or for an optimiser's moments. */
export function uploadParameters(entries: (readonly [name: string, TensorValues])[]): Record<string, tf.Tensor> {
  const parameters = entries.map(([, parameter]) => parameter);
  const tensors =
    fusedDevice()?.uploadParameters?.(parameters) ??
    parameters.map(({ shape, values }) => (values ? tf.tensor(values, shape) : tf.zeros(shape)));
  return Object.fromEntries(entries.map(([name], index) => [name, tensors[index]]));
}

/** An uninitialised gradient for `weights`. */
export function allocateGradient<R extends tf.Rank>(device: FusedDevice, weights: tf.Tensor<R>): tf.Tensor<R> {
  return device.allocateGradient?.(weights) ?? device.allocate<R>(weights.shape);
}

interface ForwardPass<Saved extends tf.Tensor[], Value extends tf.Tensor> {
  value: Value;
  /** What the backward pass reads, of the tensors made during the forward pass and its inputs. */
  saved: Saved;
  /** One gradient for each input. */
  backward(dy: Value, saved: Saved): tf.Tensor[];
}

/** Puts one node on the tape for a forward pass that brings its own backward pass. */
export function withGradient<const Saved extends tf.Tensor[], Value extends tf.Tensor>(
  inputs: tf.Tensor[],
  forward: () => ForwardPass<Saved, Value>,
): Value {
  return tf.customGrad<Value>((...args) => {
    const { value, saved, backward } = forward();
    (args.at(-1) as tf.GradSaveFunc)(saved);
    return { value, gradFunc: (dy, kept) => backward(dy, kept as Saved) };
  })(...inputs);
}

export function intTensor(values: Int32Array): tf.Tensor1D {
  return tf.tensor1d(values, "int32");
}
