import type { ReactNode } from "react";
import { useLab } from "../state/store";

/** Progress of work that gives way to training. The share is undefined while it is unknown. */
export function Working({ doing, share }: { doing: string; share?: number }): ReactNode {
  const waits = useLab(({ run }) => run !== null && run.status !== "paused");
  return (
    <label className="working">
      <small>{waits ? "Waiting until training ends or is paused" : doing}…</small>
      <progress value={share} />
    </label>
  );
}
