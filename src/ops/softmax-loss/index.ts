import { kernel } from "../kernel";
import { BACKWARD_SLOTS, defineLoss, FORWARD_SLOTS } from "../loss";
import { softmaxLossReference } from "./reference";

export const lossForward = kernel("lossForward", FORWARD_SLOTS);
export const lossBackward = kernel("lossBackward", BACKWARD_SLOTS);

/** A row's loss is the cross-entropy of its logits' softmax. */
export const softmaxLoss = defineLoss(lossForward, lossBackward, softmaxLossReference);
