import type { ReactNode } from "react";
import { steer } from "./state/run-actions";
import { useLab } from "./state/store";

const STATUS_NAMES = { paused: "Paused", stopping: "Stopping" };

/** They sit in the top bar, so they stay in view on every step. */
export function RunButtons(): ReactNode {
  const status = useLab((state) => state.run?.status);
  const job = useLab((state) => state.run?.job);
  if (!status) return null;
  const paused = status === "paused";
  return (
    <div className="run-buttons">
      <span role="status" data-status={status}>
        {status === "running" ? job : STATUS_NAMES[status]}
      </span>
      <button
        type="button"
        className="pause"
        disabled={status === "stopping"}
        onClick={() => steer(paused ? "resume" : "pause")}
      >
        {paused ? "Resume" : "Pause"}
      </button>
      <button type="button" className="primary" disabled={status === "stopping"} onClick={() => steer("stop")}>
        Stop
      </button>
    </div>
  );
}
