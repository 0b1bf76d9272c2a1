import { expect, type Page } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";
import { expectHeld, HELD_AFTER, NETWORK, reportedEpochs, startHeldRun, watchTraining } from "./testing/held-run";
import {
  alert,
  button,
  fact,
  goToStep,
  isLabWorker,
  openSlice,
  panel,
  saved,
  setUp,
  test,
  testTexts,
  trained,
  trainLinear,
} from "./testing/lab-test";
import { endWorker, expectSaved, inStore, savedItems, warnsOnClose } from "./testing/storage";

/** All of the model in use that does not depend on the clock. */
async function result(page: Page) {
  await goToStep(page, "Use");
  const {
    "model.json": json,
    "manifest.json": _,
    ...weights
  } = unzipSync(await saved(page.getByRole("main"), "Download the model"));
  const { evaluation, training } = JSON.parse(strFromU8(json)).report;
  const losses = training.curve.flatMap(({ validationLoss }) => validationLoss ?? []);
  return { weights: Buffer.concat(Object.values(weights)).toString("base64"), evaluation, losses };
}

test("after a reload, or a dead worker, a run goes on to the result of an unbroken one", async ({ page, site }) => {
  await openSlice(page, site);
  await setUp(page, "lstm", NETWORK);
  await startHeldRun(page);
  await button(page, "Pause").click();
  await expect.poll(() => warnsOnClose(page)).toBe(false);
  const validationLine = panel(page, "Loss").locator(".recharts-line-curve").last();
  await expect.poll(() => fact(page, "Epoch")).toBeGreaterThan(HELD_AFTER);
  const [epoch, path] = [await fact(page, "Epoch"), await validationLine.getAttribute("d")];
  await page.reload();
  await expect(panel(page, "Training")).toContainText("Paused");
  await expect(validationLine).toHaveAttribute("d", path);
  expect(await fact(page, "Epoch")).toBe(epoch);
  await watchTraining(page, { holdAfter: Number.POSITIVE_INFINITY });
  await button(page, "Resume").click();
  await trained(page);
  expect(Math.floor((await reportedEpochs(page))[0])).toBe(HELD_AFTER);
  await expect(panel(page, "Loss")).toContainText("it is overfitting");
  const reloaded = await result(page);

  await setUp(page, "lstm");
  await button(page, "Train again").click();
  await expect.poll(async () => (await savedItems(page)).filter(({ kind }) => kind === "model")).toHaveLength(2);
  const unbroken = await result(page);
  expect(unbroken.losses.length).toBeGreaterThan(24);
  expect(reloaded).toEqual(unbroken);

  await goToStep(page, "Train");
  await startHeldRun(page, "Train again");
  await endWorker(page);
  await expect(alert(page)).toContainText("went on from where it was last saved");
  await trained(page);
  expect(await result(page)).toEqual(unbroken);
  await expectSaved(page, "data", "model", "model", "model");
});

async function endWorkerThrice(page: Page) {
  for (let death = 0; death < 2; death++) {
    await Promise.all([page.waitForEvent("worker", isLabWorker), endWorker(page)]);
    await watchTraining(page);
    await expectHeld(page);
  }
  await endWorker(page);
  await expect(alert(page)).toContainText("keeps stopping");
  await expect(button(page, "Stop")).toHaveCount(0);
}

test("a worker that keeps dying ends in a message, and leaves the model and the job", async ({ page, site }) => {
  await openSlice(page, site);
  await trainLinear(page);
  await setUp(page, "lstm", { ...NETWORK, "Most epochs": 1000 });
  await startHeldRun(page, "Train again");
  await endWorkerThrice(page);
  await goToStep(page, "Results");
  await expect(testTexts(page).first()).toBeVisible();
  await button(page, "Library").click();
  await expect(panel(page, "Runs").getByRole("button", { name: /^Resume/ })).toBeEnabled();

  await goToStep(page, "Compare");
  await button(page, "Clear").click();
  await page.getByLabel("Model to add").selectOption("lstm");
  await button(page, "Add").click();
  await startHeldRun(page, "Compare");
  await endWorkerThrice(page);
  await button(page, "Library").click();
  await expect(button(page, "Resume Leaderboard")).toBeEnabled();
  await expectSaved(page, "data", "model", "run", "comparison");
});

test("a comparison keeps its finished rows through a reload, and their models open", async ({ page, site }) => {
  await openSlice(page, site);
  await setUp(page, "lstm", NETWORK);
  await goToStep(page, "Compare");
  await button(page, "Clear").click();
  for (const model of ["linear", "lstm"]) {
    await page.getByLabel("Model to add").selectOption(model);
    await button(page, "Add").click();
  }
  await startHeldRun(page, "Compare", { row: 1 });
  await expect.poll(async () => (await savedItems(page)).find(({ kind }) => kind === "comparison")?.done).toBe(1);
  const table = async () => String(await saved(panel(page, "Leaderboard"), "Table as CSV"));
  // Its times, to every digit, would differ had it been trained again.
  const times = async () => (await table()).match(/Linear baseline,.*/)[0].match(/[\d.]{12,}/g);
  const before = await times();

  await page.reload();
  await expect(page.locator(".board [data-status=done]")).toHaveCount(2);
  await expect(button(page, "Stop")).toHaveCount(0);
  expect(await times()).toEqual(expect.arrayContaining(before));
  const whole = await table();

  await page.goto(site);
  await panel(page, "Pick up where you left off").getByRole("button", { name: "Leaderboard" }).click();
  expect(await table()).toBe(whole);
  await page.locator(".board tbody tr", { hasText: "Linear baseline" }).getByRole("button").first().click();
  await expect(testTexts(page).first()).toBeVisible();
  await expectSaved(page, "data", "comparison", "model");
  expect(await inStore(page, "files", "count")).toBe(3);
});
