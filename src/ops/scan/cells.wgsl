// One step of each cell for one unit. `Real` is f32 for one text, or vec4f for four.

const WIDTH = GATES * UNITS;

alias Gates = array<Real, 4>;
// cells.ts lists what each cell saves for the backward pass. The kernel fills slot 0.
alias SavedActivations = array<Real, 6>;

struct CellOutput {
  h: Real,
  // Only the LSTM has a memory.
  memory: Real,
  saved: SavedActivations,
}

struct CellGradients {
  // The gradients of the token's and of the state's projections.
  dInput: Gates,
  dState: Gates,
  // What bypasses the recurrent weights: the LSTM's memory, or the fraction of its state that the GRU keeps.
  carry: Real,
}

// Where a direction's weights have their row `row`. Row UNITS is the bias.
fn weightRow(direction: i32, row: i32) -> i32 {
  return (direction * (UNITS + 1) + row) * WIDTH;
}

fn stepForward(h: Real, memory: Real, input: Gates, recurrent: Gates) -> CellOutput {
  const ZERO = Real();
  if (CELL == LSTM) {
    let i = sigmoid(input[0] + recurrent[0]);
    let f = sigmoid(input[1] + recurrent[1]);
    let g = safeTanh(input[2] + recurrent[2]);
    let o = sigmoid(input[3] + recurrent[3]);
    let nextMemory = f * memory + i * g;
    return CellOutput(o * safeTanh(nextMemory), nextMemory, SavedActivations(ZERO, i, f, g, o, memory));
  }
  if (CELL == GRU) {
    let reset = sigmoid(input[0] + recurrent[0]);
    let update = sigmoid(input[1] + recurrent[1]);
    let candidate = safeTanh(input[2] + reset * recurrent[2]);
    let saved = SavedActivations(ZERO, reset, update, candidate, recurrent[2], h);
    return CellOutput(candidate + update * (h - candidate), ZERO, saved);
  }
  let next = safeTanh(input[0] + recurrent[0]);
  return CellOutput(next, ZERO, SavedActivations(ZERO, next, ZERO, ZERO, ZERO, ZERO));
}

fn stepBackward(dh: Real, carry: Real, saved: SavedActivations) -> CellGradients {
  const ZERO = Real();
  if (CELL == LSTM) {
    let i = saved[1];
    let f = saved[2];
    let g = saved[3];
    let o = saved[4];
    let squashed = safeTanh(f * saved[5] + i * g);
    let dMemory = dh * o * tanhSlope(squashed) + carry;
    let gates = Gates(
      dMemory * g * sigmoidSlope(i),
      dMemory * saved[5] * sigmoidSlope(f),
      dMemory * i * tanhSlope(g),
      dh * squashed * sigmoidSlope(o),
    );
    return CellGradients(gates, gates, dMemory * f);
  }
  if (CELL == GRU) {
    let reset = saved[1];
    let update = saved[2];
    let candidate = saved[3];
    let dAfter = dh + carry;
    let dCandidate = dAfter * (1 - update) * tanhSlope(candidate);
    let dReset = dCandidate * saved[4] * sigmoidSlope(reset);
    let dUpdate = dAfter * (saved[5] - candidate) * sigmoidSlope(update);
    return CellGradients(
      Gates(dReset, dUpdate, dCandidate, ZERO),
      Gates(dReset, dUpdate, dCandidate * reset, ZERO),
      dAfter * update,
    );
  }
  let gates = Gates(dh * tanhSlope(saved[1]), ZERO, ZERO, ZERO);
  return CellGradients(gates, gates, ZERO);
}
