import { KernelThread } from "../src/lab/kernel-thread";

self.onmessage = async ({ data }) => {
  const thread = await KernelThread.start(data).catch(reportError);
  if (!thread) return;
  self.postMessage("ready");
  thread.serve();
};
