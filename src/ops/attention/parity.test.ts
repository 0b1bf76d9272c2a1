import { dropoutSource } from "../dropout";
import { ragged } from "../ragged";
import { AWKWARD_LENGTHS, describeOp, sum } from "../testing/parity";
import { attention } from "./index";

const attentionCase = (lengths, parts, heads, width, scale = 1, dropout = undefined) => ({
  shapes: [[sum(lengths), parts * heads * width]],
  scale,
  prepare() {
    const layout = ragged(Int32Array.from(lengths));
    return (x) => attention(x, layout, { heads, width, dropout });
  },
});

describeOp("attention", {
  ...Object.fromEntries(
    Object.entries(AWKWARD_LENGTHS).map(([name, lengths]) => [name, attentionCase(lengths, 3, 3, 7)]),
  ),
  "one tensor as queries, keys and values": attentionCase([5, 0, 1, 11], 1, 1, 13),
  "a text longer, and a head wider, than a workgroup": attentionCase([70, 3], 3, 2, 66),
  "sharp attention": attentionCase([6, 9], 1, 1, 20, 6),
  "dropout on the shares": attentionCase([5, 0, 37, 2], 3, 2, 6, 1, dropoutSource(3, 1)(0.3)),
});
