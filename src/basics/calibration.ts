/** Turns calibrated probabilities into a label, by `decideClass`. It holds training's preference for rare classes. */
export interface DecisionRule {
  /** One positive weight for each class. Absent weights are equal, as in every model saved by 0.2.0. */
  decisionWeights?: readonly number[];
}

export interface Calibration extends DecisionRule {
  /** Logits are divided by this, which was fitted on validation rows. */
  temperature: number;
}
