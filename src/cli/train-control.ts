import type { Lab } from "../lab/lab";
import type { RunControl } from "../lab/run";
import { withLab } from "./model-file";
import { tell } from "./terminal";
import { clearProgress } from "./train-progress";

export const INTERRUPTED = 130;
/** npm and npx pass on a Ctrl-C that the terminal has already delivered, so one press can arrive twice. */
const SAME_PRESS_MS = 500;

/** Makes SIGINT (Ctrl-C) and SIGTERM a Stop, which leaves what `kept` names. */
export async function untilStopped<Result>(
  kept: string,
  work: (lab: Lab, control: RunControl) => Promise<Result>,
): Promise<Result> {
  const { RunControl } = await import("../lab/run");
  const control = new RunControl();
  let stoppedAt = 0;
  function handleSignal(): void {
    if (!control.stopped) {
      stoppedAt = performance.now();
      control.stop();
      clearProgress();
      tell(`Stopping, and keeping ${kept}. Ctrl-C again quits at once.`);
    } else if (performance.now() - stoppedAt > SAME_PRESS_MS) process.exit(INTERRUPTED);
  }
  process.on("SIGINT", handleSignal).on("SIGTERM", handleSignal);
  return withLab((lab) => work(lab, control)).finally(clearProgress);
}
