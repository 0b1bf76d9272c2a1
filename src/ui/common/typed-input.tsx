import { type InputHTMLAttributes, type ReactNode, useState } from "react";

interface Props extends Omit<InputHTMLAttributes<HTMLInputElement>, "value"> {
  value: string;
  onCommit(value: string): void;
}

/** Commits a changed, valid entry on Enter or on leaving. It then shows the value in force, whatever was typed. */
export function TypedInput({ value, onCommit, ...attributes }: Props): ReactNode {
  const [draft, setDraft] = useState<string | null>(null);
  function commit(input: HTMLInputElement): void {
    if (draft && draft !== value && input.checkValidity()) onCommit(draft);
    setDraft(null);
  }
  return (
    <input
      {...attributes}
      value={draft ?? value}
      onChange={(event) => setDraft(event.target.value)}
      onBlur={(event) => commit(event.target)}
      onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.reportValidity() && commit(currentTarget)}
    />
  );
}
