import { readFileSync } from "node:fs";
import { test as base, expect, type Locator, type Page, type Worker } from "@playwright/test";
import { serveSite } from "./serve-site";

/** Every test fails on an uncaught error in the page, or on a request that leaves the site. */
export const test = base.extend<{ isolatedByHeaders: boolean; site: string }>({
  isolatedByHeaders: [true, { option: true }],
  site: async ({ isolatedByHeaders, context }, use) => {
    const server = await serveSite(isolatedByHeaders);
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("request", (request) => {
      if (
        !request
          .url()
          .replace(/^blob:/, "")
          .startsWith(new URL(server.url).origin)
      )
        faults.push(request.url());
    });
    await use(server.url);
    server.close();
    expect(faults).toEqual([]);
  },
});

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const panel = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
export const alert = (page: Page) => page.getByRole("alert");
export const testTexts = (page: Page) => page.locator(".test-texts li");
export const goToStep = (page: Page, name: string) =>
  page.getByRole("navigation").getByRole("button", { name }).click();

export const isLabWorker = (worker: Worker) => /\/lab-[\w-]+\.js$/.test(worker.url());
export const labWorker = (page: Page) => page.workers().find(isLabWorker);

/** One of the large figures, as a number; NaN while it is unknown. */
export async function fact(page: Page, name: string) {
  const text = await page.locator(".facts > div", { hasText: name }).getByRole("definition").innerText();
  return Number.parseFloat(text.replaceAll(",", ""));
}

export async function openSample(page: Page, site: string) {
  await page.goto(site);
  await button(page, "Try the sample").click();
  await expect(page.getByRole("heading", { name: "Sample reviews" })).toBeVisible();
}

/** The sample's header and every sixth review, for tests that need no good model. */
export async function openSlice(page: Page, site: string) {
  const lines = readFileSync("public/generated/sample.csv", "utf8").split("\n");
  await page.goto(site);
  await dropFiles(page, { "slice.csv": lines.filter((_, line) => line % 6 === 0).join("\n") });
  await expect(page.getByRole("heading", { name: "slice.csv" })).toBeVisible();
}

/** The bytes that a button downloads. */
export async function saved(within: Locator, name: string) {
  const [download] = await Promise.all([
    within.page().waitForEvent("download"),
    within.getByRole("button", { name }).click(),
  ]);
  return readFileSync(await download.path());
}

/** Gives a file to the picker that a button opens. */
export async function choose(page: Page, buttonName: string, name: string, content: string | Buffer) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, buttonName).click()]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
}

export async function dropFiles(page: Page, files: Record<string, string>) {
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, content] of entries) transfer.items.add(new File([content], name));
    return transfer;
  }, Object.entries(files));
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

/** Chooses an architecture and fills in the Advanced form, by the fields' labels. */
export async function setUp(page: Page, architecture: string, fields: Record<string, string | number> = {}) {
  await goToStep(page, "Train");
  await page.locator(`[name=architecture][value=${architecture}]`).check();
  for (const closed of await page.locator("details:not([open]) > summary", { hasText: /^Advanced/ }).all())
    await closed.click();
  for (const [label, value] of Object.entries(fields)) {
    const field = page.getByLabel(label, { exact: true });
    await (typeof value === "number" ? field.fill(String(value)) : field.selectOption({ label: value }));
  }
}

export const startTraining = (page: Page) =>
  page.getByRole("main").getByRole("button", { name: "Train", exact: true }).click();

export const trained = (page: Page) => expect(button(page, "See the results")).toBeVisible({ timeout: 90_000 });

export async function trainLinear(page: Page) {
  await setUp(page, "linear");
  await startTraining(page);
  await trained(page);
}

/** Types a text in Explain, waits for its weights, and gives the probabilities as shown. */
export async function explain(page: Page, text: string) {
  await page.getByLabel("Your text").fill(text);
  await expect(page.locator(".painted")).toHaveText(text, { timeout: 90_000 });
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
  return page.getByRole("list", { name: "Probabilities" }).getByRole("listitem").allTextContents();
}

/** A small table whose classes are told apart by one word each. */
export function reviews(rows: number, cues: Record<string, string>, header = "text,label") {
  const labels = Object.keys(cues);
  const filler = (n: number) => [7, 11, 13, 17, 19].map((step) => `w${(n * step) % (step * 6 + 1)}x`).join(" ");
  const lines = Array.from({ length: rows }, (_, n) => {
    const label = labels[n % labels.length];
    return `${filler(n)} was ${cues[label]},${label}`;
  });
  return `${[header, ...lines].join("\n")}\n`;
}
