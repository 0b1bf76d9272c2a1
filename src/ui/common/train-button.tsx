import type { ReactNode } from "react";
import { train } from "../state/run-actions";
import { useLab } from "../state/store";

interface Props {
  quiet?: boolean;
  children: string;
  /** Defaults to training what the Train step has set up. */
  onTrain?(): void;
}

export function TrainButton({ quiet, children, onTrain = train }: Props): ReactNode {
  const disabled = useLab(({ run, data }) => run !== null || data?.summary.problem !== null);
  return (
    <button type="button" className={quiet ? undefined : "primary"} disabled={disabled} onClick={onTrain}>
      {children}
    </button>
  );
}
