import { ragged } from "../ragged";
import { AWKWARD_LENGTHS, describeOp, sum } from "../testing/parity";
import { pooledAttention } from "./index";

const createCase = (lengths, width, scale = 1) => ({
  shapes: [[sum(lengths), width]],
  scale,
  prepare() {
    const layout = ragged(Int32Array.from(lengths));
    return (x) => pooledAttention(x, layout);
  },
});

describeOp("pooledAttention", {
  ...Object.fromEntries(Object.entries(AWKWARD_LENGTHS).map(([name, lengths]) => [name, createCase(lengths, 13)])),
  "a text longer than its width": createCase([37, 3], 8),
  "sharp attention": createCase([6, 9], 20, 3),
});
