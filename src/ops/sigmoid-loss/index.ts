import { kernel } from "../kernel";
import { BACKWARD_SLOTS, defineLoss, FORWARD_SLOTS } from "../loss";
import { sigmoidLossReference } from "./reference";

export const sigmoidLossForward = kernel("sigmoidLossForward", FORWARD_SLOTS);
export const sigmoidLossBackward = kernel("sigmoidLossBackward", BACKWARD_SLOTS);

/** A row's loss is the sum over classes of the binary cross-entropy of each logit's sigmoid. */
export const sigmoidLoss = defineLoss(sigmoidLossForward, sigmoidLossBackward, sigmoidLossReference);
