import { type ReactNode, useId, useState } from "react";

interface Props {
  label: string;
  hint?: string;
  value: number;
  min?: number;
  max?: number;
  whole?: boolean;
  onChange(value: number): void;
}

/** A number out of range is refused in words, beside the value that stays in force. */
export function NumberField({ label, hint, value, min, max, whole, onChange }: Props): ReactNode {
  const id = useId();
  const [draft, setDraft] = useState<string | null>(null);
  const [problem, setProblem] = useState("");
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        type="number"
        required
        min={min}
        max={max}
        step={whole ? 1 : "any"}
        aria-describedby={`${id}-hint`}
        value={draft ?? value}
        onChange={({ target }) => {
          setDraft(target.value);
          setProblem(target.validationMessage);
          if (target.validity.valid) onChange(target.valueAsNumber);
        }}
        onBlur={() => setDraft(null)}
      />
      <small id={`${id}-hint`} className={problem && "problem"}>
        {problem ? `${problem} Using ${value}.` : hint}
      </small>
    </div>
  );
}
