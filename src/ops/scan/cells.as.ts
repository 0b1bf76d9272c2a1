// One step of each cell for one text, forward and backward. cells.ts lists the codes and what each cell records.
// A row of several gates, or a record, is blocks of `units` floats end to end. `h` and `memory` have room for whole vectors.
import { sigmoid, sigmoidSlope, tanh, tanhSlope } from "../cpu/functions.as";
import { add, at, flushTiny, madd, mul, storeInRow, sub, vectorAt } from "../cpu/simd.as";

const RNN = 0;
const LSTM = 1;
export const GRU = 2;

export function gatesOf(cell: i32): i32 {
  return cell === RNN ? 1 : cell === LSTM ? 4 : 3;
}

export function slotsOf(cell: i32): i32 {
  return cell === RNN ? 2 : 6;
}

function read(row: usize, block: i32, u: i32, units: i32): v128 {
  return vectorAt(row, block * units + u);
}

function write(row: usize, block: i32, u: i32, units: i32, value: v128): void {
  storeInRow(at(row, block * units), u, units, value);
}

/** Moves `h` and `memory` past one token. `input` and `recurrent` are the token's and the state's projections. */
export function stepForward(
  cell: i32,
  units: i32,
  input: usize,
  recurrent: usize,
  h: usize,
  memory: usize,
  record: usize,
): void {
  if (cell === LSTM) {
    for (let u = 0; u < units; u += 4) {
      const i = sigmoid(add(read(input, 0, u, units), read(recurrent, 0, u, units)));
      const f = sigmoid(add(read(input, 1, u, units), read(recurrent, 1, u, units)));
      const g = tanh(add(read(input, 2, u, units), read(recurrent, 2, u, units)));
      const o = sigmoid(add(read(input, 3, u, units), read(recurrent, 3, u, units)));
      const before = vectorAt(memory, u);
      const after = madd(f, before, mul(i, g));
      v128.store(at(memory, u), after);
      v128.store(at(h, u), mul(o, tanh(after)));
      write(record, 1, u, units, i);
      write(record, 2, u, units, f);
      write(record, 3, u, units, g);
      write(record, 4, u, units, o);
      write(record, 5, u, units, before);
    }
  } else if (cell === GRU) {
    for (let u = 0; u < units; u += 4) {
      const reset = sigmoid(add(read(input, 0, u, units), read(recurrent, 0, u, units)));
      const update = sigmoid(add(read(input, 1, u, units), read(recurrent, 1, u, units)));
      const term = read(recurrent, 2, u, units);
      const candidate = tanh(madd(reset, term, read(input, 2, u, units)));
      const before = vectorAt(h, u);
      v128.store(at(h, u), madd(update, sub(before, candidate), candidate));
      write(record, 1, u, units, reset);
      write(record, 2, u, units, update);
      write(record, 3, u, units, candidate);
      write(record, 4, u, units, term);
      write(record, 5, u, units, before);
    }
  } else {
    for (let u = 0; u < units; u += 4) {
      const after = tanh(add(vectorAt(input, u), vectorAt(recurrent, u)));
      v128.store(at(h, u), after);
      write(record, 1, u, units, after);
    }
  }
}

/**
 * Takes the gradients back past one token. `dh` is what reached the state through the recurrent weights, and `carry`
 * what goes round them: the LSTM's memory, or the share of its state that the GRU keeps. Updates `carry`.
 */
export function stepBackward(
  cell: i32,
  units: i32,
  record: usize,
  dh: usize,
  carry: usize,
  dInput: usize,
  dRecurrent: usize,
): void {
  if (cell === LSTM) {
    for (let u = 0; u < units; u += 4) {
      const i = read(record, 1, u, units);
      const f = read(record, 2, u, units);
      const g = read(record, 3, u, units);
      const o = read(record, 4, u, units);
      const before = read(record, 5, u, units);
      const squashed = tanh(madd(f, before, mul(i, g)));
      const dState = vectorAt(dh, u);
      const dMemory = flushTiny(madd(mul(dState, o), tanhSlope(squashed), vectorAt(carry, u)));
      v128.store(at(carry, u), mul(dMemory, f));
      write(dInput, 0, u, units, mul(mul(dMemory, g), sigmoidSlope(i)));
      write(dInput, 1, u, units, mul(mul(dMemory, before), sigmoidSlope(f)));
      write(dInput, 2, u, units, mul(mul(dMemory, i), tanhSlope(g)));
      write(dInput, 3, u, units, mul(mul(dState, squashed), sigmoidSlope(o)));
    }
  } else if (cell === GRU) {
    for (let u = 0; u < units; u += 4) {
      const reset = read(record, 1, u, units);
      const update = read(record, 2, u, units);
      const candidate = read(record, 3, u, units);
      const dState = flushTiny(add(vectorAt(dh, u), vectorAt(carry, u)));
      const kept = mul(dState, update);
      const dCandidate = mul(sub(dState, kept), tanhSlope(candidate));
      const dReset = mul(mul(dCandidate, read(record, 4, u, units)), sigmoidSlope(reset));
      const dUpdate = mul(mul(dState, sub(read(record, 5, u, units), candidate)), sigmoidSlope(update));
      v128.store(at(carry, u), kept);
      write(dInput, 0, u, units, dReset);
      write(dInput, 1, u, units, dUpdate);
      write(dInput, 2, u, units, dCandidate);
      write(dRecurrent, 0, u, units, dReset);
      write(dRecurrent, 1, u, units, dUpdate);
      write(dRecurrent, 2, u, units, mul(dCandidate, reset));
    }
  } else {
    for (let u = 0; u < units; u += 4) {
      write(dInput, 0, u, units, mul(vectorAt(dh, u), tanhSlope(read(record, 1, u, units))));
    }
  }
}
