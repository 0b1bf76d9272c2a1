import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { addServiceWorker } from "../scripts/site-plugins";
import { button, explain, fact, goToStep, openSlice, setUp, startTraining, trained } from "./testing/lab-test";
import { SITE_FOLDER, serveSite } from "./testing/serve-site";

test.use({ serviceWorkers: "allow" });

const keptFiles = (page: Page) =>
  page.evaluate(async () => {
    const [name] = await caches.keys();
    return name ? (await (await caches.open(name)).keys()).length : 0;
  });

/** The list does not name itself. */
const siteSize = () => JSON.parse(readFileSync(join(SITE_FOLDER, "site-files.json"), "utf8")).length + 1;

/** Every script gets a new name, the old ones go, and the kernels become ones that the old code could not run. */
async function deployNewVersion(folder: string) {
  const renamed = (text: string) => text.replace(/(-[\w-]{8})\.js\b/g, "$1-new.js");
  const scripts = readdirSync(join(folder, "assets")).filter((name) => name.endsWith(".js"));
  for (const path of ["index.html", ...scripts.map((name) => `assets/${name}`)]) {
    const text = readFileSync(join(folder, path), "utf8");
    rmSync(join(folder, path));
    writeFileSync(join(folder, renamed(path)), renamed(text).replace("<title>", "<title>New "));
  }
  for (const build of ["plain", "relaxed"]) writeFileSync(join(folder, `generated/kernels-${build}.wasm`), "other");
  await addServiceWorker(folder);
}

test("after one visit, the lab trains a network with its server gone", async ({ page }) => {
  const server = await serveSite(false);
  await page.goto(server.url, { waitUntil: "commit" });
  await page.waitForFunction(() => crossOriginIsolated);
  await expect.poll(() => keptFiles(page)).toBe(siteSize());
  server.close();

  await page.goto(server.url);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  await button(page, "Try the sample").click();
  await setUp(page, "rnn", { "Back end": "CPU", "Most epochs": 1 });
  await startTraining(page);
  await trained(page);
  await goToStep(page, "Explain");
  expect(await explain(page, "a lovely little phone")).toHaveLength(2);
});

test("a new version waits for the run, for other tabs and for the user", async ({ page, context }, info) => {
  const folder = info.outputPath("site");
  cpSync(SITE_FOLDER, folder, { recursive: true });
  const server = await serveSite(true, folder);
  const offer = page.getByRole("status").filter({ hasText: "new version" });
  await openSlice(page, server.url);
  await expect.poll(() => keptFiles(page)).toBe(siteSize());
  await setUp(page, "rnn", { "Back end": "CPU", "Most epochs": 1000, Patience: 1000 });
  await startTraining(page);
  await expect.poll(() => fact(page, "Epoch")).toBeGreaterThan(1);
  await button(page, "Pause").click();

  await deployNewVersion(folder);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect.poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).waiting !== null)).toBe(true);
  await expect(offer).toHaveCount(0);
  await button(page, "Stop").click();
  await trained(page);
  await goToStep(page, "Explain");
  expect(await explain(page, "a lovely little phone")).toHaveLength(2);

  // A new tab starts new workers and loads the kernels again: all of the old version, which the server no longer has.
  const other = await context.newPage();
  await openSlice(other, server.url);
  await setUp(other, "rnn", { "Back end": "CPU", "Most epochs": 1 });
  await startTraining(other);
  await trained(other);
  await button(page, "Reload").click();
  await expect(offer).toContainText("Close its other tabs first");
  await other.close();

  // Now and then Chromium restarts the old worker as it retires it, and waits for it to stop. Under a debugger it never does.
  const debug = await context.newCDPSession(page);
  await debug.send("ServiceWorker.enable");
  await expect(async () => {
    if (await offer.filter({ hasText: "will reload" }).isVisible()) await debug.send("ServiceWorker.stopAllWorkers");
    if (await offer.isVisible()) await button(page, "Reload").click({ timeout: 1000 });
    await expect(page).toHaveTitle("New Sentiment Lab", { timeout: 2000 });
  }).toPass();
  await expect.poll(() => keptFiles(page)).toBe(siteSize());
  server.close();
});
