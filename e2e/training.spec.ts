import { expect, type Page } from "@playwright/test";
import {
  alert,
  button,
  choose,
  dropFiles,
  fact,
  goToStep,
  labWorker,
  openSample,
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

const ENDLESS = { "Back end": "CPU", "Most epochs": 1000, Patience: 1000 };

const epoch = (page: Page) => fact(page, "Epoch");

test("a double click starts one run, which pauses, resumes and stops", async ({ page, site }) => {
  await openSample(page, site);
  await setUp(page, "lstm", ENDLESS);
  await page.getByRole("main").getByRole("button", { name: "Train", exact: true }).dblclick();
  await expect.poll(() => epoch(page)).toBeGreaterThan(0);

  await button(page, "Pause").click();
  // What was on its way to the screen arrives, and then nothing more may.
  await page.waitForTimeout(1500);
  const paused = await epoch(page);
  await page.waitForTimeout(1000);
  expect(await epoch(page)).toBe(paused);

  await button(page, "Resume").click();
  await expect.poll(() => epoch(page)).toBeGreaterThan(paused);
  await button(page, "Stop").click();
  await trained(page);
  await expect(panel(page, "Trained")).toContainText("You stopped it");
  await expect(alert(page)).toHaveCount(0);
  await goToStep(page, "Use");
  await expect(button(page, "Download the model")).toBeVisible();
  await expect(panel(page, "Other models")).toHaveCount(0);
});

test("training ends in a tab whose frames and timers never fire", async ({ page, site }) => {
  await openSlice(page, site);
  await setUp(page, "lstm", { "Back end": "CPU", "Most epochs": 2 });
  const freeze = () => {
    for (const name of ["requestAnimationFrame", "setTimeout", "setInterval"]) globalThis[name] = () => 0;
  };
  await labWorker(page).evaluate(freeze);
  await page.evaluate(freeze);
  await page.getByRole("main").getByRole("button", { name: "Train", exact: true }).dispatchEvent("click");
  await trained(page);
  await expect(panel(page, "Trained")).toContainText("It ran all its epochs");
});

test("a worker that fails to load gives a message, and a second try works", async ({ page, site }) => {
  await page.route(/\/lab-[\w-]+\.js$/, (route) => route.abort(), { times: 1 });
  await page.goto(site);
  await button(page, "Try the sample").click();
  await expect(alert(page)).toContainText("could not be loaded");
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await button(page, "Try the sample").click();
  await expect(page.getByRole("heading", { name: "Sample reviews" })).toBeVisible();
});

test("a model outlives a failed run, new data and a newer model", async ({ page, site }) => {
  await openSlice(page, site);
  await trainLinear(page);
  const macroF1 = await fact(page, "Test macro-F1");

  await page.context().route("**/glove.bin", (route) => route.fulfill({ status: 404 }));
  await setUp(page, "lstm", { "Back end": "CPU" });
  await button(page, "Train again").click();
  await expect(alert(page)).toBeVisible();
  expect(await fact(page, "Test macro-F1")).toBe(macroF1);

  await dropFiles(page, { "other.csv": reviews(90, { up: "lovely", down: "awful" }) });
  await expect(page.getByRole("heading", { name: "other.csv" })).toBeVisible();
  await goToStep(page, "Results");
  await expect(page.getByText("The data has changed since")).toBeVisible();
  await expect(testTexts(page)).toHaveCount(6);

  await trainLinear(page);
  await goToStep(page, "Use");
  await button(page, "Use again").click();
  await expect.poll(() => fact(page, "Test macro-F1")).toBe(macroF1);
});

test("a preset restores its recipe, a run's settings bring it back, and it queues its comparison", async ({
  page,
  site,
}) => {
  await openSlice(page, site);
  await setUp(page, "mlp");
  await page.getByLabel("A study’s recipe").selectOption({ label: "MultiSentiNet" });
  await expect(panel(page, "MultiSentiNet")).toContainText("It removes negations");
  await expect(page.getByLabel("Test share")).toHaveValue("0.3");
  await page.getByLabel("Most epochs").fill("2");
  await expect(panel(page, "MultiSentiNet")).toContainText("You have changed the recipe");
  await startTraining(page);
  await trained(page);
  const macroF1 = await fact(page, "Test macro-F1");
  const settings = await saved(panel(page, "Trained"), "Download its settings");
  expect(JSON.parse(String(settings))).toMatchObject({
    testShare: 0.3,
    entry: { settings: { stem: true, epochs: 2 } },
  });

  await button(page, "Queue its comparison").click();
  await expect(page.getByRole("list", { name: "Queue" })).toContainText(/MLP.*Stem: on.*forest/);

  await openSlice(page, site);
  await goToStep(page, "Compare");
  await choose(page, "Open settings", "settings.json", settings);
  await startTraining(page);
  await trained(page);
  expect(await fact(page, "Test macro-F1")).toBe(macroF1);
});
