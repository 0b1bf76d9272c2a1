import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import puppeteer, { type Page } from "puppeteer-core";
import { findFirefox } from "../scripts/find-browsers";
import { serveSite } from "./testing/serve-site";

// Playwright drives only its own build of Firefox. Puppeteer drives the one that people have.
const executablePath = findFirefox();
test.skip(
  !executablePath && process.env.CI !== "true",
  "No Firefox was found: install one, or name one in FIREFOX_PATH.",
);

const SENTENCE = "Excellent food, a great evening";

const buttonNamed = (page: Page, name: string) => page.locator(`::-p-xpath(//button[normalize-space()="${name}"])`);
const click = (page: Page, name: string) => buttonNamed(page, name).click();
const shows = (page: Page, selector: string, text: string) =>
  page.waitForFunction((s, t) => document.querySelector(s)?.textContent.includes(t), { polling: 100 }, selector, text);

async function upload(page: Page, within: string, path: string) {
  const input = await page.waitForSelector(`${within} input[type=file]`);
  await input.uploadFile(path);
}

/** Puppeteer's `fill` empties the box behind React's back, and the next render can put the old text in again. */
async function write(page: Page) {
  const box = await page.waitForSelector("textarea");
  await box.evaluate((element) => {
    element.focus();
    element.select();
  });
  await page.keyboard.press("Backspace");
  await page.keyboard.type(SENTENCE);
  expect(await box.evaluate((element) => element.value)).toBe(SENTENCE);
}

async function ask(page: Page) {
  await write(page);
  await shows(page, ".painted", SENTENCE);
  await page.waitForSelector("[aria-busy=true]", { hidden: true });
  return page.$eval("[aria-label=Probabilities]", (list) => list.textContent);
}

// biome-ignore lint/correctness/noEmptyPattern: Playwright reads a test's needs from this pattern.
test("the journey in Firefox, on a host that sets no headers", async ({}, info) => {
  test.slow();
  const folder = info.outputPath("files");
  mkdirSync(folder);
  const downloaded = async (ending: string) => {
    const find = () => readdirSync(folder).find((name) => name.endsWith(ending));
    await expect.poll(() => find() && !readdirSync(folder).some((name) => name.endsWith(".part"))).toBe(true);
    return join(folder, find());
  };
  const site = await serveSite(false);
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": folder },
  });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(info.timeout / 4);
    const faults: unknown[] = [];
    page.on("pageerror", (error) => faults.push(error));
    await page.goto(site.url);
    await page.waitForFunction(() => crossOriginIsolated);

    await click(page, "Watch a model learn");
    await page.waitForSelector(".reasons .painted");
    const cores = await page.evaluate(() => navigator.hardwareConcurrency);
    expect(await page.$eval(".backend", (note) => note.textContent)).toMatch(cores > 1 ? /\d threads/ : /1 thread/);
    await shows(page, ".curve svg", "overfitting");

    await click(page, "See the results");
    await page.waitForSelector(".matrix button");
    const cells = await page.$$eval(".matrix button", (all) => all.map((cell) => Number(cell.textContent)));
    expect((cells[0] + cells[3]) / 600).toBeGreaterThan(0.75);
    await click(page, "Try your own text");
    const answer = await ask(page);
    await shows(page, ".verdict", "positive");

    await page.reload();
    await shows(page, "[aria-label=Probabilities]", answer);

    await click(page, "Keep this model");
    await click(page, "Download the model");
    const model = await downloaded(".slab");
    const toScore = info.outputPath("new.csv");
    writeFileSync(toScore, `text\n${SENTENCE}\nTerrible service\n`);
    await upload(page, "[data-own-drop]", toScore);
    // The progress note above the buttons goes when the report is ready, which would move them under the click.
    await page.waitForSelector(".score-file + [aria-busy=false]");
    await click(page, "As CSV");
    expect(readFileSync(await downloaded(".csv"), "utf8")).toMatch(
      /great evening"?,positive.*\nTerrible service,negative/s,
    );

    await click(page, "Share or print…");
    const link = await page
      .locator("dialog [readonly]")
      .map((box) => box.value)
      .wait();
    const visitor = await (await browser.createBrowserContext()).newPage();
    visitor.setDefaultTimeout(info.timeout / 4);
    visitor.on("pageerror", (error) => faults.push(error));
    await visitor.goto(link);
    await write(visitor);
    await shows(visitor, ".verdict", "positive");

    await visitor.goto(`${site.url}index.html`);
    await visitor.waitForFunction(() => crossOriginIsolated);
    await upload(visitor, ".drop-zone", model);
    await click(visitor, "Try your own text");
    expect(await ask(visitor)).toBe(answer);
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
    site.close();
  }
});
