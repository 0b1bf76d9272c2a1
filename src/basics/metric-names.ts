/** The scores by which models are compared, in the order of a table's columns. */
export const METRIC_NAMES = {
  macroF1: "Macro-F1",
  accuracy: "Accuracy",
  macroPrecision: "Macro precision",
  macroRecall: "Macro recall",
  auc: "AUC",
};
export type Metric = keyof typeof METRIC_NAMES;
export const METRICS = Object.keys(METRIC_NAMES) as Metric[];
