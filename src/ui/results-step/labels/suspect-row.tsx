import type { ReactNode } from "react";
import type { Suspect, Suspects } from "../../../lab/understand/types";
import { ClassName } from "../../common/class-name";
import { directionOf } from "../../common/direction";
import { count, percent } from "../../common/format";
import { part } from "../../state/parts";
import { showError } from "../../state/store";
import { explain } from "../test-texts";
import { correct } from "./store";

interface Props {
  suspect: Suspect;
  classes: string[];
  labels: Suspects["labels"];
  /** The label that the user gave it, if any. */
  corrected?: string;
}

/** A rating, or a merged label, is named with the class that it counts as. */
function labelName(value: string, className: string): string {
  return value === className ? value : `${className} (${value})`;
}

export function SuspectRow({ suspect, classes, labels, corrected }: Props): ReactNode {
  const { row, mark, text, isTestRow, given, givenLabel, suggested, suggestedLabel } = suspect;
  const why = async (): Promise<void> => explain(await part("understand").rowText(row), isTestRow ? given : null);
  return (
    <li data-corrected={corrected !== undefined}>
      <p className="text" dir={directionOf(text)}>
        {text}
      </p>
      <small>
        {isTestRow ? "Test row, line" : "Line"} {count(mark.line)} · the file says{" "}
        <ClassName classes={classes} name={given} /> · looks like <ClassName classes={classes} name={suggested} /> (
        {percent(suspect.suggestedProbability)} sure) ·{" "}
        <button type="button" className="link" onClick={() => why().catch(showError)}>
          Explain
        </button>
      </small>
      <div className="buttons">
        <select
          aria-label={`Label of line ${mark.line}`}
          value={corrected ?? givenLabel}
          onChange={({ target: { value } }) => correct(mark, value === givenLabel ? null : value)}
        >
          {labels.map(({ value, className }) => (
            <option key={value} value={value}>
              {labelName(value, className)}
            </option>
          ))}
        </select>
        <button type="button" onClick={() => correct(mark, corrected === undefined ? suggestedLabel : null)}>
          {corrected === undefined ? `Change to ${labelName(suggestedLabel, suggested)}` : "Changed: undo"}
        </button>
      </div>
    </li>
  );
}
