import { type ReactNode, useId } from "react";
import { TypedInput } from "./typed-input";

interface Props {
  label: string;
  hint: string;
  value: string;
  onChange(value: string): void;
}

export function TextField({ label, hint, value, onChange }: Props): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <TypedInput id={id} aria-describedby={`${id}-hint`} spellCheck={false} value={value} onCommit={onChange} />
      <small id={`${id}-hint`}>{hint}</small>
    </div>
  );
}
