/**
 * `code` names the cell to the kernels. `gates` is G, in PyTorch's order. `slots` is how many blocks of H numbers
 * the forward kernel records for each token and direction; the first is always the state before the token, under
 * its dropout mask, which is what the recurrent weights' gradient needs.
 */
export const CELLS = {
  /** Records: masked state before, state after. */
  rnn: { code: 0, gates: 1, slots: 2 },
  /** Records: masked state before, input gate, forget gate, candidate, output gate, memory before. */
  lstm: { code: 1, gates: 4, slots: 6 },
  /** Records: masked state before, reset gate, update gate, candidate, the candidate's recurrent term, state before. */
  gru: { code: 2, gates: 3, slots: 6 },
} as const;

export type Cell = keyof typeof CELLS;
