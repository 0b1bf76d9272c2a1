import { expose } from "comlink";
import { browserPlatform } from "../../src/lab/browser-platform";
import { GpuJobs } from "./gpu-jobs";

const startThread = (): Worker =>
  new Worker(new URL("../../workers/kernel-thread.ts", import.meta.url), { type: "module" });

expose(new GpuJobs(browserPlatform(location.origin, startThread)));
