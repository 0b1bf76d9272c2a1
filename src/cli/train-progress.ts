import type { Progress, RunEvent } from "../lab/run";
import { tell } from "./terminal";

const CLEAR_LINE = "\r\u001b[K";

function describe({ point, maxEpochs, rowsPerSecond }: Progress): string {
  const validation = point.validationLoss === undefined ? "" : `, validation loss ${point.validationLoss.toFixed(3)}`;
  const speed = Math.round(rowsPerSecond).toLocaleString("en");
  const epoch = point.member === undefined ? "Epoch" : `${point.member}, epoch`;
  return `${epoch} ${point.epoch.toFixed(2)}/${maxEpochs}: loss ${point.loss.toFixed(3)}${validation}, ${speed} rows/s`;
}

/** On a terminal, takes away the line that `showEvent` keeps rewriting. */
export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
}

/** A line that the next one replaces, and so only for a terminal. */
export function showProgress(progress: Progress): void {
  if (process.stderr.isTTY) process.stderr.write(describe(progress));
}

/** Each validation gets a line of its own. The steps between them show only on a terminal. */
function showPoint(progress: Progress): void {
  if (progress.point.validationLoss === undefined) showProgress(progress);
  else tell(describe(progress));
}

export function showEvent(event: RunEvent): void {
  clearProgress();
  if (event.type === "phase" || event.type === "notice") tell(event.message);
  else if (event.type === "backend") {
    tell(`Back end: ${event.choice.name} (${event.choice.detail}). ${event.choice.reason}`);
  } else if (event.type === "interim") {
    const { macroF1, accuracy } = event.evaluation;
    tell(
      `First result, from ${event.model} alone: macro-F1 ${macroF1.value.toFixed(3)}, accuracy ${accuracy.value.toFixed(3)}.`,
    );
  } else if (event.type === "progress") showPoint(event.progress);
}
