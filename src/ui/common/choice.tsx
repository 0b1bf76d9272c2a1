import { type ReactNode, useId } from "react";

interface Props<Value extends string> {
  label: string;
  options: { value: Value; label: ReactNode }[];
  value: Value;
  onChange(value: NoInfer<Value>): void;
}

/** A few options side by side. */
export function Choice<Value extends string>({ label, options, value, onChange }: Props<Value>): ReactNode {
  const name = useId();
  return (
    <div className="choice" role="radiogroup" aria-label={label}>
      {options.map((option) => (
        <label key={option.value}>
          <input type="radio" name={name} checked={option.value === value} onChange={() => onChange(option.value)} />
          {option.label}
        </label>
      ))}
    </div>
  );
}
