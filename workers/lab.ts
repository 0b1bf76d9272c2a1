import { expose } from "comlink";
import { announceWorker, underWatch } from "../src/lab/lifeline";

// Imported late, so that this file shares no code with the chunks that follow, and none of them imports it.
const { Session } = await import("../src/lab/session");
const { browserPlatform } = await import("../src/lab/browser-platform");

const siteUrl = self.name;
const startThread = (): Worker => new Worker(new URL("./kernel-thread.ts", import.meta.url), { type: "module" });

// Firefox can deadlock in a worker's `new Worker`.
expose(new Session(browserPlatform(siteUrl, () => underWatch(startThread))));
announceWorker();
