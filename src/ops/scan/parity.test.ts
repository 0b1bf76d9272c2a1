import { dropoutSource } from "../dropout";
import { ragged } from "../ragged";
import { AWKWARD_LENGTHS, describeOp, sum } from "../testing/parity";
import { CELLS } from "./cells";
import { scan } from "./index";

function scanCase(cell, lengths, directions, units, rate) {
  const width = CELLS[cell].gates * units;
  return {
    shapes: [
      [sum(lengths), directions * width],
      [directions, units + 1, width],
    ],
    scale: units > 20 ? 0.15 : 0.6,
    prepare() {
      const layout = ragged(Int32Array.from(lengths));
      return (projected, weights) => scan(cell, projected, weights, layout, dropoutSource(3, 1)(rate));
    },
  };
}

for (const cell of Object.keys(CELLS)) {
  describeOp(`${cell} scan`, {
    ...Object.fromEntries(
      Object.entries(AWKWARD_LENGTHS).map(([name, lengths]) => [name, scanCase(cell, lengths, 2, 13, 0)]),
    ),
    "recurrent dropout": scanCase(cell, [3, 7, 0, 2, 7], 2, 6, 0.3),
    "one direction, wider than a workgroup": scanCase(cell, [4, 3], 1, 70, 0.2),
  });
}
