import type { ReactNode } from "react";
import type { ReportChoices } from "../../lab/report/choices";
import type { LabelMatching } from "../../lab/report/label-matching";
import { quoted } from "../common/format";
import { LabelMatchingForm } from "../common/label-matching-form";
import { changeReport } from "./scoring";

interface Props {
  classes: string[];
  /** The choices that `matching` was computed from. */
  choices: ReportChoices;
  matching: LabelMatching;
}

/** How the true labels' values count. It opens by itself when the report cannot use them yet. */
export function LabelFields({ classes, choices: { labelColumn, labels }, matching }: Props): ReactNode {
  if (labelColumn === null) return null;
  const column = quoted(labelColumn);
  if (matching.values.length === 0) {
    return matching.isPending && <p className="note">{column} has too many different values to be the true labels.</p>;
  }
  return (
    <details className="label-matching" open={matching.isPending}>
      <summary>Match the labels to the model’s classes</summary>
      {matching.isPending && (
        <p className="note" role="status">
          Say what each value of {column} counts as. Until then, the report counts the model’s predictions.
        </p>
      )}
      <LabelMatchingForm
        key={labelColumn}
        values={matching.values}
        classes={classes}
        excludeLabel="(none of them)"
        onApply={(changes) => changeReport({ labels: { ...labels, ...changes } })}
      />
    </details>
  );
}
