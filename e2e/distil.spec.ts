import { mkdirSync, writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { tinyFiles } from "../src/models/pretrained/testing/tiny-checkpoint";
import { alert, button, choose, dropFiles, explain, goToStep, panel, reviews, test } from "./testing/lab-test";

const CUES = { good: "great", bad: "awful" };

test("an encoder is distilled, and its student is a model like any other", async ({ page, site }, info) => {
  const folder = info.outputPath("ready");
  mkdirSync(folder, { recursive: true });
  for (const [name, blob] of Object.entries(tinyFiles({ labels: ["GOOD", "BAD"] }))) {
    writeFileSync(`${folder}/${name}`, Buffer.from(await blob.arrayBuffer()));
  }
  await page.goto(site);
  await dropFiles(page, { "reviews.csv": reviews(90, CUES) });
  await expect(page.getByRole("heading", { name: "reviews.csv" })).toBeVisible();
  await goToStep(page, "Train");
  await page.getByText("Use a ready-made classifier").click();
  await page.locator("input[webkitdirectory]").setInputFiles(folder);
  await button(page, "Use it").click();
  await expect(page.getByRole("main")).toContainText("18 test texts");

  await goToStep(page, "Use");
  await choose(page, "Choose unlabelled texts", "same.csv", reviews(90, CUES));
  await button(page, "Distil").click();
  await expect(alert(page)).toContainText("Every text of same.csv is in the labelled data");
  await choose(page, "Choose other texts", "more.csv", reviews(200, CUES));
  await expect(panel(page, "Distil it into a small model")).toContainText("more.csv");
  await button(page, "Distil").click();

  const result = panel(page, "Before and after distilling");
  await expect(result.getByRole("rowheader")).toHaveText([/Teacher/, /Student/, /in a link/, /Untaught/, /in a link/]);
  await expect(result).toContainText("the same 18 test texts");
  await expect(panel(page, "How it was made")).toContainText("Distilled from the model");

  await expect(page.getByRole("main")).toContainText("It is saved in your library");
  await page.reload();
  await choose(page, "Choose a file to score", "more.csv", reviews(200, CUES));
  const [, taught] = /labelled (\d+) texts/.exec(await result.innerText()) ?? [];
  await expect(page.getByRole("main")).toContainText(`may have trained on ${72 + Number(taught)} of them`);
  await goToStep(page, "Explain");
  await expect(page.locator(".painted")).toBeVisible();
  expect(await explain(page, "it was great")).toHaveLength(2);
});
