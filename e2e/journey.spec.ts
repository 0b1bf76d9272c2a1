import { gzipSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import {
  button,
  choose,
  explain,
  fact,
  goToStep,
  openSample,
  openSlice,
  panel,
  saved,
  setUp,
  startTraining,
  test,
  trained,
} from "./testing/lab-test";

/** It would go on for minutes, so that Stop is always what ends it. */
const SMALL = { "Most epochs": 1000, Patience: 1000, "Batch size": 8, "Recurrent units": 8 };

/** Follows a confusion cell to its texts, and one of those to its explanation. */
async function followCellToExplanation(page: Page) {
  await button(page, "See the results").click();
  const cells = page.locator(".matrix button");
  await expect(cells).toHaveCount(4);
  const counts = (await cells.allTextContents()).map(Number);
  await expect(page.getByText(`${counts.reduce((sum, each) => sum + each)} test texts`)).toBeVisible();

  const fullest = Math.max(...counts);
  await cells.nth(counts.indexOf(fullest)).click();
  await expect(page.getByText(`1 to 6 of ${fullest}`)).toBeVisible();
  await button(page, "Next").click();
  await expect(page.getByText(`7 to 12 of ${fullest}`)).toBeVisible();

  const text = page.locator(".test-texts .text").first();
  const chosen = await text.innerText();
  await text.click();
  await expect(page.getByLabel("Your text")).toHaveValue(chosen);
}

async function reopenElsewhere(page: Page, site: string, text: string, probabilities: string[]) {
  await goToStep(page, "Use");
  const macroF1 = await fact(page, "Test macro-F1");
  const file = await saved(page.getByRole("main"), "Download the model");

  const context = await page.context().browser().newContext();
  const fresh = await context.newPage();
  await fresh.goto(site);
  await choose(fresh, "Open a saved model", "model.slab", file);
  await expect(panel(fresh, "Macro-F1").getByRole("strong")).toHaveText(macroF1.toFixed(3));
  await goToStep(fresh, "Explain");
  expect(await explain(fresh, text)).toEqual(probabilities);
  await context.close();
}

test("the first screen needs at most 150 kB of gzipped script", async ({ page, site }) => {
  const scripts: Promise<Buffer>[] = [];
  page.context().on("response", (response) => response.url().endsWith(".js") && scripts.push(response.body()));
  await page.goto(site, { waitUntil: "networkidle" });
  await expect(button(page, "Try the sample")).toBeVisible();
  const bytes = (await Promise.all(scripts)).reduce((sum, script) => sum + gzipSync(script).length, 0);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThanOrEqual(150_000);
});

test("one click on Train gives a good model, which explains itself and reopens", async ({ page, site }) => {
  await openSample(page, site);
  await startTraining(page);
  await expect(panel(page, "Training")).toContainText(/A first result: macro-F1 0\.[789]\d\d/);
  await trained(page);
  expect(await fact(page, "Test macro-F1")).toBeGreaterThan(0.75);
  await expect(panel(page, "Trained")).toContainText(/The blend, .*\d%, .*\d%/);
  const lastMember = await panel(page, "Accuracy").locator(".caption").innerText();
  await page.getByRole("radiogroup", { name: "Member" }).getByRole("radio").first().check();
  await expect(panel(page, "Accuracy").locator(".caption")).not.toHaveText(lastMember);
  await followCellToExplanation(page);

  await page.goBack();
  await expect(page.locator(".matrix [aria-pressed=true]")).toHaveCount(1);
  await goToStep(page, "Explain");

  const text = "Excellent food 😀, a great evening!";
  const probabilities = await explain(page, text);
  await expect(page.locator(".verdict")).toHaveText("positive");
  await expect(page.locator(".painted mark", { hasText: "great" })).toHaveClass("for");
  await expect(page.getByText(/Fit \(R²\) [\d.]+, intercept/)).toBeVisible();
  await expect(page.getByText("knows no neutral")).toBeVisible();
  await page.getByRole("radio", { name: "negative" }).check();
  await expect(page.locator(".painted mark", { hasText: "great" })).toHaveClass("against");

  await explain(page, "هذا الفيلم رائع جدا");
  await expect(page.locator(".verdict")).toHaveText("Cannot judge");
  await expect(page.locator(".painted")).toHaveCSS("direction", "rtl");

  await reopenElsewhere(page, site, text, probabilities);
});

test("a BiLSTM goes the whole way on the CPU", async ({ page, site }) => {
  await openSample(page, site);
  await setUp(page, "bilstm", { "Back end": "CPU", "Most epochs": 4 });
  await startTraining(page);
  await trained(page);
  await expect(page.locator(".backend b")).toHaveText("CPU");
  await expect(page.locator(".recharts-line-curve")).toHaveCount(4);
  expect(await fact(page, "Test macro-F1")).toBeGreaterThan(0.7);
  await followCellToExplanation(page);

  await explain(page, `${"good ".repeat(300)}unread`);
  await expect(page.locator(".painted s")).toContainText("unread");

  // A slow explanation is under way when the text changes.
  await page.getByLabel("Your text").fill(Array.from({ length: 30 }, (_, n) => `good ${n}`).join(" "));
  await page.waitForTimeout(400);
  const text = "Not worth the money.";
  await reopenElsewhere(page, site, text, await explain(page, text));
});

const NARROW = { "Word vectors": "random", "Vector width": 8, "Dense units": 8 };
const GPU_JOURNEYS = [
  { model: "bilstm", backend: "WebGPU", scoredOn: "WebGPU", fields: { ...SMALL, ...NARROW } },
  {
    model: "hybrid",
    backend: "WebGPU",
    scoredOn: "WebGPU",
    fields: { ...SMALL, ...NARROW, "Head width": 4, "Feed-forward units": 8 },
  },
  { model: "rnn", backend: "WebGL", scoredOn: "the CPU", fields: SMALL },
];

for (const { model, backend, scoredOn, fields } of GPU_JOURNEYS) {
  test(`a small ${model} goes the whole way on ${backend}`, async ({ page, site }) => {
    await openSlice(page, site);
    await setUp(page, model, { "Back end": backend, ...fields });
    await startTraining(page);
    await expect.poll(() => fact(page, "Rows a second"), { timeout: 60_000 }).toBeGreaterThan(0);
    await button(page, "Stop").click();
    await trained(page);
    await expect(page.locator(".backend b")).toHaveText(backend);
    await expect(page.locator(".backend")).toContainText(`The test texts were scored on ${scoredOn}.`);
    await followCellToExplanation(page);

    const text = "Great phone!";
    const probabilities = await explain(page, text);
    await expect(page.locator(".method")).toContainText(`with parts removed, on ${scoredOn}.`);
    // The reopened model explains on the CPU.
    await reopenElsewhere(page, site, text, probabilities);
  });
}
