import type { ReactNode } from "react";
import { useLab } from "../../state/store";
import type { Fresh } from "./ask";

interface Props {
  answer: Fresh<unknown>;
  doing: string;
  /** True for work that goes ahead during training. */
  isQuick?: boolean;
}

/** Stands in for an answer that has not come, or has failed. */
export function Pending({ answer, doing, isQuick }: Props): ReactNode {
  const waits = useLab(({ run }) => !isQuick && run !== null && run.status !== "paused");
  if (answer.error === undefined) {
    return <span className="pending">{waits ? "Waiting until training ends or is paused…" : `${doing}…`}</span>;
  }
  return (
    <span className="problem">
      {answer.error}{" "}
      <button type="button" className="link" onClick={answer.retry}>
        Try again
      </button>
    </span>
  );
}
