import type { ReactNode } from "react";
import type { ClassSummary } from "../../../lab/session";
import { SelectField } from "../../common/select-field";

interface Props {
  classes: ClassSummary[];
  /** Null for all of them. */
  value: number | null;
  onChange(label: number | null): void;
}

export function ClassSelect({ classes, ...field }: Props): ReactNode {
  const options = classes.map(({ name }, label) => ({ value: label, label: name }));
  return <SelectField label="Class" options={[{ value: null, label: "All classes" }, ...options]} {...field} />;
}
