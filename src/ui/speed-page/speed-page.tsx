import type { ReactNode } from "react";
import { StepHeading } from "../common/step-heading";
import { GpuTable } from "./gpu-table";
import { ReportPanel } from "./report-panel";
import { SpeedTable } from "./speed-table";
import { type Status, useMeasurement } from "./use-measurement";

const STATUS_NOTES: Record<Status, string> = {
  idle: "It takes about a minute. Close other busy tabs and programs first.",
  running: "Measuring… Keep this tab in view.",
  done: "Done. Nothing was sent anywhere.",
  stopped: "Stopped.",
  failed: "The measuring code or its sample could not be loaded. Check your connection and try again.",
  lost: "The measurement stopped unexpectedly. Try again.",
};

export function SpeedPage(): ReactNode {
  const { status, report, start, stop } = useMeasurement();
  const running = status === "running";
  return (
    <>
      <header className="top-bar speed-bar">
        <span className="brand">
          <img src="icon.svg" alt="" width={24} height={24} />
          Sentiment Lab
        </span>
        <a href="./">Go to the lab</a>
      </header>
      <main>
        <StepHeading
          title="Measure this device"
          lead="Four models each train for a moment on the sample's short reviews, on every back end that this browser offers. A graphics card also runs the MiniLM and BERT encoders."
        >
          <button type="button" className="primary" onClick={running ? stop : start}>
            {running ? "Stop" : "Measure"}
          </button>
        </StepHeading>
        <p className={status === "failed" || status === "lost" ? "note problem" : "note"} role="status">
          {STATUS_NOTES[status]}
        </p>
        {!crossOriginIsolated && (
          <p className="note">
            This page is not cross-origin isolated, so the CPU has one thread. A reload may change that.
          </p>
        )}
        {report && <SpeedTable report={report} />}
        {report && report.gpuRows.length > 0 && <GpuTable rows={report.gpuRows} />}
        {report && !running && <ReportPanel report={report} />}
      </main>
    </>
  );
}
