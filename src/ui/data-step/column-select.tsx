import type { ReactNode } from "react";
import { SelectField } from "../common/select-field";

interface Props {
  label: string;
  hint?: string;
  columns: string[];
  value: string | null | undefined;
  /** What having no column is called, if that is a choice. */
  none?: string;
  onChange(column: string | undefined): void;
}

export function ColumnSelect({ columns, value, none, ...field }: Props): ReactNode {
  const blank = none || !value ? [{ value: undefined, label: none ?? "Choose…" }] : [];
  const options = [...blank, ...columns.map((name) => ({ value: name, label: name }))];
  return <SelectField {...field} options={options} value={value ?? undefined} />;
}
