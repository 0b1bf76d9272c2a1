// Imported late, so that this file shares no code with the chunks that follow, and none of them imports it.
const { announceWorker, underWatch } = await import("../src/lab/lifeline");
const { Lab } = await import("../src/lab/lab");
const { browserPlatform } = await import("../src/lab/browser-platform");
const { measureDevice } = await import("../src/lab/measure-device");

const siteUrl = self.name;
const startThread = (): Worker => new Worker(new URL("./kernel-thread.ts", import.meta.url), { type: "module" });
const lab = new Lab(browserPlatform(siteUrl, () => underWatch(startThread)));
const includesEmulated = new URL(siteUrl).searchParams.has("emulated");

announceWorker();
for await (const report of measureDevice(lab, includesEmulated)) self.postMessage({ report });
self.postMessage({ isDone: true });

export {};
