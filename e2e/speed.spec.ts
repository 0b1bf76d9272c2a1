import { expect } from "@playwright/test";
import { button, test } from "./testing/lab-test";

test("the speed page times the CPU, and no emulated GPU", async ({ page, site, context }) => {
  await page.goto(`${site}speed.html`);
  await button(page, "Measure").click();
  await button(page, "Stop").click();
  await expect(page.getByRole("status")).toHaveText("Stopped.");

  const workerStarted = page.waitForEvent("worker", (worker) => worker.url().includes("/speed-"));
  await button(page, "Measure").click();
  const worker = await workerStarted;
  await expect(page.getByRole("table")).toBeVisible();
  await worker.evaluate(() => void setTimeout(() => self.close()));
  await expect(page.getByRole("status")).toContainText("stopped unexpectedly");

  await button(page, "Measure").click();
  await expect(page.getByRole("status")).toContainText("Done", { timeout: 100_000 });
  const cells = (name: RegExp) => page.getByRole("row", { name }).getByRole("cell");
  await expect(cells(/^CPU 1 thread/)).toHaveText(Array(4).fill(/^[1-9][\d,]*$/));
  await expect(cells(/^WebGPU/)).toHaveText(/^Not measured/);
  await expect(cells(/^WebGL/)).toHaveText("Not measured: it is only emulated here.");
  await expect(page.getByText(/matrices at up to \d+ GFLOP\/s/)).toBeVisible();

  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(page, "Copy the figures").click();
  await expect(button(page, "Copied")).toBeVisible();
  const rates = await cells(/^CPU 1 thread/).allInnerTexts();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied.split("\n").find((line) => line.startsWith("| CPU (1 thread"))).toContain(rates.join(" | "));
});

test("the speed page says so when its sample cannot be loaded", async ({ page, site, context }) => {
  await context.route("**/sample.csv", (route) => route.abort());
  await page.goto(`${site}speed.html`);
  await button(page, "Measure").click();
  await expect(page.getByRole("status")).toContainText("could not be loaded");
});

test.describe("on a host that cannot set headers", () => {
  test.use({ isolatedByHeaders: false, serviceWorkers: "allow" });

  test("the speed page isolates itself", async ({ page, site }) => {
    await page.goto(`${site}speed.html`);
    await page.waitForFunction(() => crossOriginIsolated);
  });
});
