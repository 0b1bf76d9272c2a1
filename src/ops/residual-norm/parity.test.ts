import { describeOp } from "../testing/parity";
import { residualNorm } from "./index";

const normCase = (rows, width, epsilon) => ({
  shapes: [
    [rows, width],
    [rows, width],
    [2, width],
  ],
  prepare: () => (x, residual, weights) => residualNorm(x, residual, weights, epsilon),
});

describeOp("residualNorm", {
  "one row": normCase(1, 5),
  "an odd width": normCase(7, 13),
  "more rows and columns than a block": normCase(70, 101),
  "a large epsilon": normCase(3, 6, 0.5),
});
