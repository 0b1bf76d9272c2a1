import { describeOp } from "../testing/parity";
import { curve } from "./index";

const curveCase = (name, shape, scale) => ({ shapes: [shape], scale, prepare: () => (x) => curve(x, name) });

describeOp("curve", {
  "the exact GELU": curveCase("gelu", [67, 71], 3),
  "the exact GELU, far out": curveCase("gelu", [7, 13], 30),
  "the tanh GELU": curveCase("gelu-tanh", [7, 13], 3),
  tanh: curveCase("tanh", [7, 13], 3),
  ReLU: curveCase("relu", [7, 13], 1),
});
