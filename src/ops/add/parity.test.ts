import { concat } from "../concat";
import { describeOp } from "../testing/parity";

// The tape adds the gradients of a tensor that is used more than once.
const reuseCase = (shape) => ({ shapes: [shape], prepare: () => (x) => concat([x, x, x]) });

describeOp("the tape's add", { "one number": reuseCase([1, 1]), "more than a block": reuseCase([67, 71]) });
