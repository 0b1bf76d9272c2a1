import { mkdirSync, writeFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { findChromium } from "../scripts/find-browsers";
import { NETWORK, startHeldRun } from "./testing/held-run";
import {
  alert,
  button,
  dropFiles,
  fact,
  goToStep,
  openSlice,
  panel,
  reviews,
  saved,
  setUp,
  startTraining,
  test,
  testTexts,
  trained,
  trainLinear,
} from "./testing/lab-test";
import { expectSaved, inStore, savedItems, warnsOnClose } from "./testing/storage";

const heading = (page: Page) => page.getByRole("heading", { level: 1 });

async function deleteItem(page: Page, name: string) {
  await button(page, "Library").click();
  await button(page, `Delete ${name}`).click();
  await button(page, "Delete").click();
}

test("work comes back after a reload, and the library renames, exports and deletes it", async ({ page, site }) => {
  const csv = reviews(90, { up: "lovely", down: "awful" });
  let askedToPersist = 0;
  await page.exposeFunction("notePersist", () => ++askedToPersist);
  await page.addInitScript("navigator.storage.persist = notePersist");
  await page.goto(site);
  expect(await page.evaluate(() => indexedDB.databases())).toEqual([]);
  await page.getByLabel("Theme").selectOption("dark");
  await dropFiles(page, { "mine.csv": csv });
  await trainLinear(page);
  const macroF1 = await fact(page, "Test macro-F1");
  await dropFiles(page, { "copy.csv": csv });
  await expectSaved(page, "data", "data", "model");
  expect(await inStore(page, "files", "count")).toBe(2);
  await deleteItem(page, "copy.csv");
  await button(page, "Rename Linear baseline").click();
  await page.keyboard.type("First try\n");
  await button(page, "Open First try").click();
  await expect(page).toHaveTitle(/^Results/);
  await expect.poll(() => warnsOnClose(page)).toBe(false);

  await page.reload();
  await expect(page.getByText("First try, from mine.csv. Scored")).toBeVisible();
  await expect(page.locator("html")).toHaveCSS("background-color", "rgb(21, 22, 24)");
  await page.goBack();
  await expect(page).toHaveTitle(/^Library/);
  await expect(heading(page)).toBeFocused();
  await page.goForward();
  await goToStep(page, "Train");
  expect(await fact(page, "Test macro-F1")).toBe(macroF1);

  await button(page, "Library").click();
  expect(String(await saved(panel(page, "Data sets"), "Export mine.csv"))).toBe(csv);
  await deleteItem(page, "mine.csv");
  await expect(page.getByRole("navigation").getByRole("button", { name: "Train" })).toBeDisabled();
  expect(await inStore(page, "files", "count")).toBe(1);
  const rest = [
    await savedItems(page),
    await inStore(page, "contents", "getAll"),
    await page.evaluate(() => ({ ...sessionStorage })),
  ];
  expect(JSON.stringify(rest)).not.toContain("was lovely");
  await goToStep(page, "Results");
  await expect(page.getByText("Scores recorded")).toBeVisible();

  await button(page, "Library").click();
  await button(page, "Delete everything").click();
  await Promise.all([
    page.waitForEvent("load"),
    page.getByRole("alertdialog").getByRole("button", { name: "Delete everything" }).click(),
  ]);
  await expect(page.getByText("Nothing is saved yet")).toBeVisible();
  expect(await inStore(page, "files", "count")).toBe(0);
  expect(askedToPersist).toBe(1);
});

test("a reload just after training finds the model, a name survives export, and saved files are copies", async ({
  page,
  site,
}, info) => {
  async function pickFile(buttonName: string, name: string, content: string | Buffer) {
    writeFileSync(info.outputPath(name), content);
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, buttonName).click()]);
    await chooser.setFiles(info.outputPath(name));
  }
  const csv = reviews(90, { up: "lovely", down: "awful" });
  await openSlice(page, site);
  await pickFile("Open other files", "mine.csv", csv);
  await expect(heading(page)).toHaveText("mine.csv");
  await setUp(page, "rnn", { "Back end": "CPU", "Most epochs": 1 });
  await page.getByLabel("Word vectors", { exact: true }).selectOption({ index: 3 });
  await pickFile("Choose your word vectors", "own.vec", "lovely 1 0\nawful 0 1\n");
  await expectSaved(page, "data", "data", "vectors");
  for (const name of ["mine.csv", "own.vec"]) writeFileSync(info.outputPath(name), "edited");

  // The reload follows the end of the run with no delay at all.
  await page.evaluate(() => {
    const observer = new MutationObserver(
      () => document.body.textContent.includes("See the results") && location.reload(),
    );
    observer.observe(document.body, { childList: true, subtree: true });
  });
  await Promise.all([page.waitForEvent("load"), startTraining(page)]);
  await expect(button(page, "See the results")).toBeVisible();
  expect((await savedItems(page)).map(({ kind }) => kind)).toEqual(["data", "data", "model", "vectors"]);
  await setUp(page, "rnn");
  await expect(page.getByText("own.vec, 1 kB")).toBeVisible();

  const name = "A/B: “neu”?";
  await button(page, "Library").click();
  await panel(page, "Models")
    .getByRole("button", { name: /^Rename/ })
    .click();
  await page.keyboard.type(`${name}\n`);
  expect(String(await saved(panel(page, "Data sets"), "Export mine.csv"))).toBe(csv);
  const modelFile = await saved(panel(page, "Models"), `Export ${name}`);
  const modelId = (await savedItems(page))[2].id;
  await deleteItem(page, name);
  await goToStep(page, "Data");
  await pickFile("Open other files", "download.slab", modelFile);
  await expect(page.getByText(`${name}, from download.slab.`)).toBeVisible();
  await expect.poll(async () => (await savedItems(page))[2]).toMatchObject({ id: modelId, name });
});

test("two tabs keep one list, never share a run, and say when the other deletes their work", async ({
  page,
  context,
  site,
}) => {
  const other = await context.newPage();
  await other.goto(site);
  await button(other, "Library").click();
  await openSlice(page, site);
  await expect(panel(other, "Data sets")).toContainText("slice.csv");
  await setUp(page, "lstm", NETWORK);
  await startHeldRun(page);
  await expect(panel(other, "Runs")).toContainText("Running in another tab");
  await expect(panel(other, "Runs").getByRole("button", { name: /^Resume/ })).toBeDisabled();

  // Like a duplicated tab, this one starts with the first one's place.
  const place = await page.evaluate(() => ({ ...sessionStorage }));
  await other.evaluate((place) => Object.assign(sessionStorage, place), place);
  await other.reload();
  await expect(alert(other)).toContainText("Another tab is already at this run");

  await page.goto(site);
  await button(page, "Library").click();
  await other.evaluate(() => window.dispatchEvent(new Event("focus")));
  await panel(other, "Runs")
    .getByRole("button", { name: /^Resume/ })
    .click();
  await trained(other);
  await expect(panel(page, "Models")).toBeVisible();
  await expect(panel(page, "Runs")).toHaveCount(0);

  await deleteItem(page, "slice.csv");
  await expect(alert(other)).toContainText("Not saved: your data. It was deleted in another tab");
  await goToStep(other, "Results");
  await expect(testTexts(other).first()).toBeVisible();
  await expectSaved(page, "model");
  await button(other, "Save again").click();
  await expect(panel(page, "Data sets")).toContainText("slice.csv");
});

test("with storage full, the failed save is shown, and works once there is room", async ({ page, context, site }) => {
  const devtools = await context.newCDPSession(page);
  const { origin } = new URL(site);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await openSlice(page, site);
  await expect(alert(page)).toContainText("no room left");
  await trainLinear(page);
  await expect(alert(page)).toContainText("Not saved: your data and model.");
  expect(await warnsOnClose(page)).toBe(true);

  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await button(page, "Save again").click();
  await expect(alert(page)).toHaveCount(0);
  await expectSaved(page, "data", "model");
  expect(await warnsOnClose(page)).toBe(false);
});

test("with storage denied, the lab says so, and works from memory", async ({
  playwright,
  launchOptions,
  site,
}, info) => {
  const profile = info.outputPath("profile");
  mkdirSync(`${profile}/Default`, { recursive: true });
  const blockSiteData = { profile: { default_content_setting_values: { cookies: 2 } } };
  writeFileSync(`${profile}/Default/Preferences`, JSON.stringify(blockSiteData));
  const wholeBrowser = { ...launchOptions, executablePath: findChromium(), channel: "chromium" };
  const context = await playwright.chromium.launchPersistentContext(profile, wholeBrowser);
  const page = context.pages()[0];
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  await openSlice(page, site);
  await expect(alert(page)).toContainText("does not let the lab store anything");
  await trainLinear(page);
  const macroF1 = await fact(page, "Test macro-F1");
  await setUp(page, "bayes");
  await button(page, "Train again").click();
  await expect(panel(page, "Trained")).toContainText("Bayes");
  expect(await warnsOnClose(page)).toBe(true);
  await button(page, "Library").click();
  await button(page, "Use again").click();
  await goToStep(page, "Train");
  await expect.poll(() => fact(page, "Test macro-F1")).toBe(macroF1);
  expect(faults).toEqual([]);
  await context.close();
});

test("damaged records and an emptied store each give a message", async ({ page, context, site }) => {
  await openSlice(page, site);
  await trainLinear(page);
  await expectSaved(page, "data", "model");
  const [data, model] = await savedItems(page);
  await inStore(page, "items", "put", { id: "odd", kind: "model", name: 7 });
  await inStore(page, "files", "put", "not the file", data.files[0]);
  await goToStep(page, "Results");
  await page.reload();
  await expect(alert(page)).toContainText("The saved copy of slice.csv is damaged");
  await expect(page.getByText("Scores recorded")).toBeVisible();
  await button(page, "Library").click();
  await expect(page.getByText("1 item cannot be read")).toBeVisible();
  await button(page, "Delete it").click();
  await expect.poll(() => savedItems(page)).toEqual([data, model]);

  const devtools = await context.newCDPSession(page);
  await devtools.send("Storage.clearDataForOrigin", { origin: new URL(site).origin, storageTypes: "indexeddb" });
  await page.evaluate(() => window.dispatchEvent(new Event("focus")));
  await expect(alert(page)).toContainText("Not saved: your model.");
  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await expect(alert(page)).toContainText("no longer in the library");
  await expect(page.getByText("Nothing is saved yet")).toBeVisible();
});
