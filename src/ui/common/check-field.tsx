import { type ReactNode, useId } from "react";

interface Props {
  label: string;
  hint?: string;
  value: boolean;
  onChange(value: boolean): void;
}

export function CheckField({ label, hint, value, onChange }: Props): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label>
        <input
          type="checkbox"
          aria-describedby={id}
          checked={value}
          onChange={(event) => onChange(event.target.checked)}
        />
        {label}
      </label>
      <small id={id}>{hint}</small>
    </div>
  );
}
