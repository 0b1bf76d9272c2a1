import { type ReactNode, useState } from "react";
import type { LabelValue } from "../../lab/report/label-matching";
import { counted, quoted } from "./format";
import { SelectField } from "./select-field";

const MAX_FIELDS = 100;

type LabelMapping = Record<string, string | null>;

interface Props {
  values: LabelValue[];
  classes: string[];
  /** What mapping a value to null does. */
  excludeLabel: string;
  /** Receives only the values that the user changed. */
  onApply(changes: LabelMapping): void;
}

/** Maps a file's labels to a model's classes. Changes apply together, so a swap never passes through a merge. */
export function LabelMatchingForm({ values, classes, excludeLabel, onApply }: Props): ReactNode {
  const [draft, setDraft] = useState(new Map<string, string | null>());
  const changes = values.flatMap(({ value, className }) => {
    const target = draft.get(value);
    return target === undefined || target === className ? [] : [[value, target] as const];
  });
  // Unmatched values come first where not all fit.
  const shown =
    values.length > MAX_FIELDS
      ? values
          .toSorted((a, b) => Number(b.className === undefined) - Number(a.className === undefined))
          .slice(0, MAX_FIELDS)
      : values;
  return (
    <div className="stack">
      <div className="fields">
        {shown.map(({ value, rows, className }) => (
          <SelectField<LabelValue["className"]>
            key={value}
            label={`${quoted(value)} counts as`}
            hint={counted(rows, "row")}
            options={[
              ...(className === undefined ? [{ value: undefined, label: "(choose)" }] : []),
              ...[...new Set([...classes, className ?? value])].map((name) => ({
                value: name,
                label: classes.includes(name) ? name : `${name} (a new class)`,
              })),
              { value: null, label: excludeLabel },
            ]}
            value={draft.has(value) ? draft.get(value) : className}
            onChange={(target) => {
              const next = new Map(draft);
              if (target === undefined) next.delete(value);
              else next.set(value, target);
              setDraft(next);
            }}
          />
        ))}
      </div>
      <div className="buttons">
        <button
          type="button"
          className={changes.length > 0 ? "primary" : undefined}
          disabled={changes.length === 0}
          onClick={() => onApply(Object.fromEntries(changes))}
        >
          Apply the matching
        </button>
      </div>
    </div>
  );
}
