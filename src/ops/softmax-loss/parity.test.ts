import { lossCase } from "../testing/loss-case";
import { describeOp } from "../testing/parity";
import { softmaxLoss } from "./index";

describeOp("softmaxLoss", {
  "a batch of one": lossCase(softmaxLoss, 1, 2, 1),
  "an odd number of classes": lossCase(softmaxLoss, 9, 13, 2),
  "more rows than a workgroup": lossCase(softmaxLoss, 300, 3, 0.02),
  "logits that would overflow": lossCase(softmaxLoss, 6, 5, 200),
});
