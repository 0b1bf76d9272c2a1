import { describeOp } from "../testing/parity";
import { concat } from "./index";

const concatCase = (rows, widths) => ({
  shapes: widths.map((width) => [rows, width]),
  prepare:
    () =>
    (...parts) =>
      concat(parts),
});

describeOp("concat", { "one row": concatCase(1, [1, 2]), "odd widths": concatCase(67, [13, 4, 7]) });
