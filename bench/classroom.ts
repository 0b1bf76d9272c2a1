// Times a first visit, from opening the link to an explanation, on a slow laptop and a slow line. Not for Windows.
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { serveSite } from "../e2e/testing/serve-site";
import { findChromium } from "../scripts/find-browsers";
import { formatFindings, type Row } from "./report";

const SLOWDOWN = 4;
const RUNNING_MS = 10;
const BYTES_A_MS = 5_000_000 / 8 / 1000;
const ROUND_TRIP_MS = 40;
const PACKET_BYTES = 8192;

const PATHS = [["Watch a model learn"], ["Try the sample", "Train"]];

/** One line that every connection shares. DevTools' own throttling gives the service worker a second one. */
async function slowLine(site: string): Promise<{ url: string; bytes(): number; close(): void }> {
  let freeAt = 0;
  let bytes = 0;
  async function* requests(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
    for await (const chunk of chunks) yield await sleep(ROUND_TRIP_MS, chunk);
  }
  async function* responses(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
    for await (const chunk of chunks) {
      for (let start = 0; start < chunk.length; start += PACKET_BYTES) {
        const packet = chunk.subarray(start, start + PACKET_BYTES);
        bytes += packet.length;
        freeAt = Math.max(freeAt, performance.now()) + packet.length / BYTES_A_MS;
        yield await sleep(freeAt - performance.now(), packet);
      }
    }
  }
  const url = new URL(site);
  const sitePort = Number(url.port);
  const proxy = createServer((browser: Socket) => {
    const server = connect(sitePort, url.hostname);
    // A connection ends in an error when the browser closes.
    Promise.allSettled([pipeline(browser, requests, server), pipeline(server, responses, browser)]);
  });
  await once(proxy.listen(0, url.hostname), "listening");
  url.port = String((proxy.address() as AddressInfo).port);
  return { url: url.href, bytes: () => bytes, close: () => proxy.close() };
}

/** DevTools' throttling does not reach workers, so all of the browser's processes are stopped for most of the time. */
async function slowDown(group: number, until: AbortSignal): Promise<void> {
  while (!until.aborted) {
    const started = performance.now();
    await sleep(RUNNING_MS);
    process.kill(-group, "SIGSTOP");
    await sleep((performance.now() - started) * (SLOWDOWN - 1));
    process.kill(-group, "SIGCONT");
  }
}

async function visit(site: string, clicks: string[]): Promise<Row> {
  const line = await slowLine(site);
  const server = await chromium.launchServer({ executablePath: findChromium(), host: "127.0.0.1" });
  const browser = await chromium.connect(server.wsEndpoint());
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(300_000);
  // The page then skips the reload that would give its worker more threads.
  await page.addInitScript("Object.defineProperty(window, 'crossOriginIsolated', { value: true })");
  const over = new AbortController();
  const slowed = slowDown(server.process().pid as number, over.signal);
  const started = performance.now();
  const seconds = (): number => (performance.now() - started) / 1000;
  try {
    await page.goto(line.url, { waitUntil: "commit" });
    for (const name of clicks) await page.locator("main").getByRole("button", { name, exact: true }).click();
    const clicked = seconds();
    await page.locator(".reasons[aria-busy=false]").waitFor();
    const explained = seconds();
    const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
    return {
      clicks: clicks.join(", "),
      "last click, s": clicked,
      "explanation, s": explained,
      "page's CPU, s": Math.max(...processInfo.filter(({ type }) => type === "renderer").map(({ cpuTime }) => cpuTime)),
      "MB fetched": line.bytes() / 1e6,
      "macro-F1": await page.locator(".facts dd").first().innerText(),
      "back end": await page.locator(".backend").innerText(),
    };
  } finally {
    over.abort();
    await slowed;
    await server.close();
    line.close();
  }
}

const site = await serveSite(false);
const rows: Row[] = [];
for (const clicks of PATHS) rows.push(await visit(site.url, clicks));
site.close();
console.log(formatFindings({ lines: [], details: rows, notes: [] }));
