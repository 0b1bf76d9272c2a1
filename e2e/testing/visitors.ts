import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { test as base } from "./lab-test";
import { serveSite } from "./serve-site";

interface Visitors {
  /** Opens an address in a fresh profile, on a phone. It may ask only that origin, and the others named. */
  visit(address: string, ...others: string[]): Promise<Page>;
  /** Serves files from an origin of their own. */
  host(files: Record<string, Uint8Array | string>, headers?: Record<string, string>): Promise<string>;
  /** Stops every server that `host` started. */
  closeHosts(): void;
  servers: Awaited<ReturnType<typeof serveSite>>[];
}

export const test = base.extend<Visitors>({
  visit: async ({ browser }, use) => {
    const faults: string[] = [];
    const pages: Page[] = [];
    await use(async (address, ...others) => {
      const context = await browser.newContext({ viewport: { width: 390, height: 800 }, serviceWorkers: "allow" });
      const origins = [address, ...others].map((each) => new URL(each).origin);
      context.on("request", (request) => origins.includes(new URL(request.url()).origin) || faults.push(request.url()));
      context.on("weberror", (error) => faults.push(error.error().message));
      const page = await context.newPage();
      pages.push(page);
      await page.goto(address);
      return page;
    });
    for (const page of pages) await page.context().close();
    expect(faults).toEqual([]);
  },

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  servers: ({}, use) => use([]),

  closeHosts: async ({ servers }, use) => {
    await use(() => {
      for (const server of servers) server.close();
    });
  },

  host: async ({ servers, closeHosts }, use, info) => {
    await use(async (files, headers) => {
      const folder = info.outputPath(`host-${servers.length}`);
      for (const [name, content] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, name), content);
      }
      servers.push(await serveSite(false, folder, headers));
      return servers.at(-1).url;
    });
    closeHosts();
  },
});

/** Types in the viewer's box, and gives the percentages that it shows. */
export async function trySentence(page: Page, text: string) {
  await page.getByLabel("Your text").fill(text);
  const bars = page.getByRole("list", { name: "Probabilities" });
  await expect(bars).toBeVisible();
  await expect(page.locator(".answer[aria-busy=true]")).toHaveCount(0);
  return (await bars.locator(".figure").allTextContents()).map((figure) => Number(figure.replace(/[<>%]/g, "")));
}
