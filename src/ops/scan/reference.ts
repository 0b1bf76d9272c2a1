import * as tf from "@tensorflow/tfjs-core";
import { type Dropout, dropoutMask } from "../dropout";
import { NO_ROW, pickRows, splitEvenly } from "../layouts";
import type { Ragged } from "../ragged";
import type { Cell } from "./cells";

/** Each [D, B, H]. Only the LSTM has a memory. */
interface State {
  h: tf.Tensor;
  memory: tf.Tensor;
}

/** `input` and `recurrent` are the token's and the state's projections, [D, B, G·H]. */
export type Step = (input: tf.Tensor, recurrent: tf.Tensor, before: State) => State;

export const STEPS: Record<Cell, Step> = {
  rnn: (input, recurrent, before) => ({ ...before, h: tf.tanh(tf.add(input, recurrent)) }),
  lstm: (input, recurrent, before) => {
    const [i, f, g, o] = tf.split(tf.add(input, recurrent), 4, 2);
    const memory = tf.add(tf.mul(tf.sigmoid(f), before.memory), tf.mul(tf.sigmoid(i), tf.tanh(g)));
    return { memory, h: tf.mul(tf.sigmoid(o), tf.tanh(memory)) };
  },
  gru: (input, recurrent, before) => {
    const [xr, xz, xn] = tf.split(input, 3, 2);
    const [hr, hz, hn] = tf.split(recurrent, 3, 2);
    const candidate = tf.tanh(tf.add(xn, tf.mul(tf.sigmoid(tf.add(xr, hr)), hn)));
    return { ...before, h: tf.add(candidate, tf.mul(tf.sigmoid(tf.add(xz, hz)), tf.sub(before.h, candidate))) };
  },
};

/** Picks that order [N, D] rows as [T, D, B], and that then find each text's last step, as [B, D]. */
function timeMajorPicks({ texts, offsets, longest }: Ragged, directions: number): [Int32Array, Int32Array] {
  const steps = new Int32Array(longest * directions * texts).fill(NO_ROW);
  const last = new Int32Array(texts * directions).fill(NO_ROW);
  for (let text = 0; text < texts; text++) {
    for (let direction = 0; direction < directions; direction++) {
      for (let t = 0; t < offsets[text + 1] - offsets[text]; t++) {
        const token = direction === 0 ? offsets[text] + t : offsets[text + 1] - 1 - t;
        const place = (t * directions + direction) * texts + text;
        steps[place] = token * directions + direction;
        last[text * directions + direction] = place;
      }
    }
  }
  return [steps, last];
}

export function scanReference(
  step: Step,
  projected: tf.Tensor2D,
  weights: tf.Tensor3D,
  layout: Ragged,
  dropout?: Dropout,
): tf.Tensor2D {
  const [directions, units, width] = [weights.shape[0], weights.shape[1] - 1, weights.shape[2]];
  const [steps, last] = timeMajorPicks(layout, directions);
  const timeMajor = pickRows(tf.reshape(projected, [-1, width]), steps);
  const inputs = splitEvenly(tf.reshape(timeMajor, [-1, layout.texts, width]), layout.longest);
  const [matrix, bias] = tf.split(weights, [units, 1], 1);
  // Spread out once, so that its gradient is summed over texts once and not at every step.
  const biases = tf.add(bias, tf.zeros([directions, layout.texts, width]));
  const zeros = tf.zeros([directions, layout.texts, units]);
  const mask = dropout?.threshold ? dropoutMask(dropout, zeros.shape) : undefined;
  let state: State = { h: zeros, memory: zeros };
  const stepsInUse = Math.floor(Math.max(0, ...last) / (directions * layout.texts)) + 1;
  const states = inputs.map((input, t) => {
    if (t >= stepsInUse) return zeros;
    state = step(input, tf.add(tf.matMul(mask ? tf.mul(state.h, mask) : state.h, matrix), biases), state);
    return state.h;
  });
  return tf.reshape(pickRows(tf.reshape(tf.concat(states), [-1, units]), last), [layout.texts, directions * units]);
}
