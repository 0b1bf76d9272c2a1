import { useEffect, useState } from "react";
import type { DeviceReport } from "../../lab/measure-device";
import { watchWorker } from "../state/worker-watch";

export type Status = "idle" | "running" | "done" | "stopped" | "failed" | "lost";

interface Measurement {
  status: Status;
  report?: DeviceReport;
  start(): void;
  stop(): void;
}

/** Each measurement has a worker of its own, which ends with it. */
export function useMeasurement(): Measurement {
  const [status, setStatus] = useState<Status>("idle");
  const [report, setReport] = useState<DeviceReport>();
  useEffect(() => {
    if (status !== "running") return;
    // The worker's name tells it where the site's assets are, and the page's query.
    const worker = new Worker(new URL("../../../workers/speed.ts", import.meta.url), {
      type: "module",
      name: new URL(`./${location.search}`, document.baseURI).href,
    });
    let isActive = true;
    watchWorker(worker, () => isActive && setStatus("lost"));
    worker.onmessage = ({ data }: MessageEvent<{ report?: DeviceReport; isDone?: boolean }>) => {
      if (data.report) setReport(data.report);
      if (data.isDone) setStatus("done");
    };
    worker.onerror = (event) => {
      event.preventDefault();
      setStatus("failed");
    };
    return () => {
      isActive = false;
      worker.terminate();
    };
  }, [status]);
  return {
    status,
    report,
    start() {
      setReport(undefined);
      setStatus("running");
    },
    stop: () => setStatus("stopped"),
  };
}
