import { chromium, type Page } from "@playwright/test";
import { findChromium } from "../../scripts/find-browsers";
import { type Memory, memoryOf } from "./memory";
import type { Stage } from "./stage";

const FLAGS = [
  // A real GPU where there is one, and software where there is none.
  "--enable-gpu",
  "--enable-unsafe-webgpu",
  "--enable-unsafe-swiftshader",
  // Timestamps at full resolution.
  "--enable-webgpu-developer-features",
  // Without this a measure of memory waits for the next garbage collection.
  "--enable-blink-features=ForceEagerMeasureMemory",
];

export interface Tab {
  page: Page;
  version: string;
  /** Of the process that holds the page and its workers. Chromium resets its peak now and then, so ask often. */
  memory(): Promise<Memory | undefined>;
  close(): Promise<void>;
}

/** Opens a path of the stage in a browser of its own, so that no earlier work shows in its time or memory. */
export async function openTab(stage: Stage, path: string): Promise<Tab> {
  const browser = await chromium.launch({ executablePath: findChromium(), args: [...FLAGS, ...stage.browserFlags] });
  const page = await browser.newPage();
  await page.goto(stage.url + path);
  const session = await browser.newBrowserCDPSession();
  let peak = 0;
  return {
    page,
    version: browser.version(),
    async memory() {
      const { processInfo } = await session.send("SystemInfo.getProcessInfo");
      // The others are spares and the browser's own pages, which hardly run.
      const [busiest] = processInfo.filter(({ type }) => type === "renderer").sort((a, b) => b.cpuTime - a.cpuTime);
      const memory = await memoryOf(busiest.id);
      peak = Math.max(peak, memory?.peak ?? 0);
      return memory && { ...memory, peak };
    },
    close: () => browser.close(),
  };
}

export async function withTab<Result>(stage: Stage, path: string, use: (tab: Tab) => Promise<Result>): Promise<Result> {
  const tab = await openTab(stage, path);
  return use(tab).finally(tab.close);
}

/** Calls a method of the worker that the benchmark's own page has started. */
export function callWorker({ page }: Tab, method: string, args: unknown[]): Promise<unknown> {
  return page.evaluate((call) => window.callWorker(call.method, call.args), { method, args });
}
