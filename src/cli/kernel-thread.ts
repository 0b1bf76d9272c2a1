import { parentPort, workerData } from "node:worker_threads";
import { KernelThread } from "../lab/kernel-thread";

const thread = await KernelThread.start(workerData);
parentPort?.postMessage("ready");
thread.serve();
