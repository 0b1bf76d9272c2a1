import { dropoutSource } from "../dropout";
import { ragged } from "../ragged";
import { AWKWARD_LENGTHS, describeOp, sum } from "../testing/parity";
import { embed } from "./index";

function embedCase(lengths, rows, width, rate) {
  // Squares repeat some ids and skip others.
  const ids = Int32Array.from({ length: sum(lengths) }, (_, i) => (i * i) % rows);
  return {
    shapes: [[rows, width]],
    prepare() {
      const spatial = { layout: ragged(Int32Array.from(lengths)), dropout: dropoutSource(3, 1)(rate) };
      return (table) => embed(table, ids, rate ? spatial : undefined);
    },
  };
}

describeOp("embed", {
  ...Object.fromEntries(
    Object.entries(AWKWARD_LENGTHS).map(([name, lengths]) => [name, embedCase(lengths, 7, 13, 0.3)]),
  ),
  "no dropout": embedCase([3, 2], 4, 2, 0),
  "more rows than a block": embedCase([50, 45, 40], 71, 8, 0.2),
});
