import { expect, type Page } from "@playwright/test";
import { button, setUp, startTraining, test, trained } from "./testing/lab-test";

test.use({ isolatedByHeaders: false, serviceWorkers: "allow" });

async function trainOnCpu(page: Page) {
  await button(page, "Try the sample").click();
  await setUp(page, "rnn", { "Back end": "CPU", "Most epochs": 1 });
  await startTraining(page);
  await trained(page);
}

function countLoads(page: Page) {
  const counter = { loads: 0 };
  page.on("request", (request) => request.isNavigationRequest() && counter.loads++);
  return counter;
}

test("on a host that sets no headers, one reload gives training every core", async ({ page, site }) => {
  const counter = countLoads(page);
  await page.goto(site, { waitUntil: "commit" });
  await page.waitForFunction(() => crossOriginIsolated);
  await trainOnCpu(page);
  const threads = Number(await page.getByLabel("Threads").inputValue());
  expect(threads > 1).toBe(await page.evaluate(() => navigator.hardwareConcurrency > 1));
  await expect(page.locator(".backend")).toContainText(`${threads} thread`);
  expect(counter.loads).toBe(2);
});

test("a page already in use is not reloaded, and trains on one thread", async ({ page, site }) => {
  await page.addInitScript(() => {
    const register = navigator.serviceWorker.register.bind(navigator.serviceWorker);
    const clicked = new Promise((resolve) => addEventListener("click", resolve));
    navigator.serviceWorker.register = (script) => clicked.then(() => register(script));
  });
  const counter = countLoads(page);
  await page.goto(site);
  await trainOnCpu(page);
  await page.evaluate(() => navigator.serviceWorker.ready);
  await expect(page.locator(".backend")).toContainText("1 thread");
  expect(counter.loads).toBe(1);
});

test("a reload that gives no isolation is not repeated", async ({ page, site }) => {
  await page.addInitScript(() => Object.defineProperty(window, "crossOriginIsolated", { value: false }));
  const counter = countLoads(page);
  await page.goto(site, { waitUntil: "commit" });
  await expect.poll(() => counter.loads).toBe(2);
  await page.waitForTimeout(1500);
  expect(counter.loads).toBe(2);
});
