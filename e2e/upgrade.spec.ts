import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { button, explain, fact, goToStep, panel, saved, test, testTexts, trained } from "./testing/lab-test";
import { expectSaved } from "./testing/storage";
import { restoreStorage } from "./testing/storage-dump";

// Written by `dumpStorage` from release 0.2.0, on generated text. The expected values are those that 0.2.0 displayed.
const DUMP = JSON.parse(String(gunzipSync(readFileSync("e2e/fixtures/storage-0.2.0.json.gz"))));

test("a tab and a library of 0.2.0 open whole: data set, model, comparison and paused run", async ({ page, site }) => {
  await page.goto(`${site}site-files.json`);
  await restoreStorage(page, DUMP);
  await page.evaluate((url) => history.replaceState("train", "", url), site);
  await page.reload();
  await expect(panel(page, "Training")).toContainText("Paused");

  await goToStep(page, "Data");
  await expect(page.getByText("180 labelled texts in 2 classes")).toBeVisible();
  await expect(page.getByText("your 1 corrected label")).toBeVisible();
  await goToStep(page, "Results");
  await expect(page.getByText("First try, from shop.csv. Scored on")).toBeVisible();
  await expect(testTexts(page).first()).toBeVisible();
  await goToStep(page, "Explain");
  await expect(page.getByLabel("Your text")).toHaveValue("w7x was superb");
  expect(await explain(page, "w7x was superb")).toEqual(["down1.1%", "up98.9%"]);
  await goToStep(page, "Use");
  expect(await fact(page, "Test macro-F1")).toBe(0.908);

  await goToStep(page, "Train");
  await button(page, "Resume").click();
  await trained(page);
  await expect(panel(page, "Trained")).toContainText("LSTM");
  await expectSaved(page, "data", "model", "model", "comparison");

  await goToStep(page, "Compare");
  await page.locator(".board tbody tr", { hasText: "Bayes" }).getByRole("button", { name: "Results" }).click();
  await expect(page.getByText(/Bayes.*, from shop.csv. Scored on/)).toBeVisible();
  await button(page, "Library").click();
  const lines = String(await saved(panel(page, "Data sets"), "Export Shop reviews")).split("\n");
  expect([lines.length, lines[1]]).toEqual([182, "w0x w0x w0x w0x w0x was lovely,up"]);
});
