import { ragged } from "../ragged";
import { AWKWARD_LENGTHS, describeOp, sum } from "../testing/parity";
import { meanPool } from "./index";

const poolCase = (lengths, width) => ({
  shapes: [[sum(lengths), width]],
  prepare() {
    const layout = ragged(Int32Array.from(lengths));
    return (x) => meanPool(x, layout);
  },
});

describeOp("meanPool", {
  ...Object.fromEntries(Object.entries(AWKWARD_LENGTHS).map(([name, lengths]) => [name, poolCase(lengths, 13)])),
  wide: poolCase([2, 3], 101),
});
