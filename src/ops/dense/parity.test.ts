import { dropoutSource } from "../dropout";
import { describeOp } from "../testing/parity";
import { dense } from "./index";

const dropout = dropoutSource(3, 1)(0.3);
const denseCase = (rows, inputs, outputs, activation) => ({
  shapes: [
    [rows, inputs],
    [inputs + 1, outputs],
  ],
  prepare: () => (x, weights) => dense(x, weights, activation),
});

describeOp("dense", {
  "one of everything": denseCase(1, 1, 1, {}),
  "ReLU on odd widths": denseCase(7, 13, 11, { relu: true }),
  "dropout alone": denseCase(18, 6, 3, { dropout }),
  "ReLU and dropout": denseCase(35, 9, 21, { relu: true, dropout }),
  "more rows and columns than a block": denseCase(301, 37, 133, {}),
  "weights too large to cache at once": denseCase(5, 310, 333, { dropout }),
});
