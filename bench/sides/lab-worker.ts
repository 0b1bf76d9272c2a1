import { expose } from "comlink";
import { browserPlatform } from "../../src/lab/browser-platform";
import { LabJobs } from "./lab-jobs";

const scratchFolder = self.name;
const startThread = (): Worker =>
  new Worker(new URL("../../workers/kernel-thread.ts", import.meta.url), { type: "module" });

async function* readChunks(path: string): AsyncIterable<Uint8Array> {
  const { ok, body } = await fetch(`/files${path.slice(scratchFolder.length)}`);
  if (!ok || !body) throw new Error(`${path} is not served.`);
  yield* body;
}

expose(new LabJobs(browserPlatform(location.origin, startThread), readChunks));
