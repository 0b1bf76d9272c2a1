import { expect, type Page } from "@playwright/test";
import {
  alert,
  button,
  choose,
  dropFiles,
  explain,
  goToStep,
  openSlice,
  panel,
  reviews,
  saved,
  test,
  testTexts,
} from "./testing/lab-test";

async function openCompare(page: Page, site: string) {
  await openSlice(page, site);
  await goToStep(page, "Compare");
}

async function queue(page: Page, models: string[]) {
  await button(page, "Clear").click();
  for (const model of models) {
    await page.getByLabel("Model to add").selectOption(model);
    await button(page, "Add").click();
  }
}

const start = (page: Page, name: string) => page.getByRole("main").getByRole("button", { name, exact: true }).click();
const ended = (page: Page) => expect(button(page, "Stop")).toHaveCount(0);
const column = (page: Page, place: number) => page.locator(`.board tbody tr > :nth-child(${place})`);
const scores = async (page: Page) => (await column(page, 2).locator(".value").allInnerTexts()).map(Number);

test("a leaderboard sorts, exports, replays from its settings and opens a row's model", async ({ page, site }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await openCompare(page, site);
  await queue(page, ["bayes", "linear"]);
  await page.getByLabel("Repeat").selectOption({ label: "Over k folds" });
  await page.getByLabel("Folds").fill("2");
  await start(page, "Compare");
  await expect(page.locator(".board [data-status=done]")).toHaveCount(2);
  await ended(page);
  const board = panel(page, "Leaderboard");
  const [best, second] = await scores(page);
  expect(best).toBeGreaterThanOrEqual(second);
  expect(second).toBeGreaterThan(0.55);
  await expect(column(page, 3)).toHaveText(["Leader", /could be luck|really worse/]);
  await expect(board.locator("tfoot")).toContainText("Majority class");
  await board.getByRole("button", { name: "Macro-F1" }).press("Enter");
  expect(await scores(page)).toEqual([second, best]);

  expect(String(await saved(board, "Table as CSV"))).toMatch(/Linear baseline,/);
  expect(String(await saved(board, "Table as Markdown"))).toContain(`| ${best.toFixed(3)} ± `);
  expect(String(await saved(board, "Table as LaTeX"))).toContain(`& ${best.toFixed(3)} $\\pm$ `);
  const svg = String(await saved(panel(page, "ROC"), "Chart as SVG"));
  expect(svg).toMatch(/>Linear baseline \(AUC 0\.\d+\)<\/text>.*url\(data:/s);
  expect(svg).not.toMatch(/var\(|undefined|NaN/);
  const png = await saved(panel(page, "Score against time"), "Chart as PNG");
  expect(png.toString("latin1", 1, 4)).toBe("PNG");
  expect(png.readUInt32BE(16)).toBeGreaterThan(1000);
  const settings = await saved(board, "Settings as JSON");

  await button(page, "Results: Linear baseline").click();
  await expect(page.getByText("Linear baseline (first of 2 runs), from slice.csv")).toBeVisible();
  await expect(testTexts(page)).toHaveCount(6);
  await goToStep(page, "Train");
  await expect(page.locator("[name=architecture][value=linear]")).toBeChecked();
  await goToStep(page, "Explain");
  await explain(page, "Great phone");

  await dropFiles(page, { "other.csv": reviews(60, { up: "lovely", down: "awful" }) });
  await expect(page.getByRole("heading", { name: "other.csv" })).toBeVisible();
  await goToStep(page, "Compare");
  await expect(page.getByText("The data has changed since")).toBeVisible();
  await choose(page, "Open settings", "broken.json", "{");
  await expect(alert(page)).toContainText("not JSON");
  expect(await scores(page)).toEqual([best, second]);

  await openSlice(page, site);
  await dropFiles(page, { "settings.json": String(settings) });
  await expect(alert(page)).toHaveText(/are ready to run\.Dismiss/);
  await start(page, "Compare");
  await expect.poll(() => scores(page)).toEqual([best, second]);
  await ended(page);

  const grouped = { ...JSON.parse(String(settings)), read: { groupColumn: "source" } };
  await dropFiles(page, { "grouped.json": JSON.stringify(grouped) });
  await expect(alert(page)).toContainText("set-up was changed to match");
  await goToStep(page, "Data");
  await expect(page.getByLabel("Keep together by").locator("option:checked")).toHaveText("source");
});

test("Stop keeps the rows that finished, and a comparison that fails keeps the one before", async ({ page, site }) => {
  await openCompare(page, site);
  await queue(page, ["linear", "rnn"]);
  await page.getByRole("button", { name: "Advanced" }).last().click();
  for (const label of ["Most epochs", "Patience"]) await page.getByLabel(label, { exact: true }).fill("1000");
  await start(page, "Compare");
  await expect(page.locator(".board [data-status=done]")).toHaveCount(1);
  await button(page, "Pause").click();
  await expect(page.locator(".board [data-status=running]")).toContainText("Paused");
  await button(page, "Stop").click();
  await ended(page);
  await expect(panel(page, "Leaderboard")).toContainText("1 of 2 done, then stopped");
  const before = await scores(page);

  await page.getByText("Set-up").click();
  await button(page, "Remove Linear baseline").click();
  await page.getByLabel("Word vectors", { exact: true }).selectOption({ label: "file" });
  await choose(page, "Choose your word vectors", "prose.txt", "These are not vectors.\nNor are these.\n");
  await start(page, "Compare");
  await expect(alert(page)).toContainText(/vector/);
  expect(await scores(page)).toEqual(before);
  await button(page, "Explain: Linear baseline").click();
  await explain(page, "Great phone");
});

test("an ablation, a sweep, a learning curve and another file each get an answer", async ({ page, site }) => {
  await openCompare(page, site);
  for (const [question, action, chart] of [
    ["Ablation", "Run the ablation", "What each change does"],
    ["Sweep", "Run the sweep", "Score by value"],
    ["Learning curve", "Draw the curve", "Score by training rows"],
  ]) {
    await page.getByRole("radio", { name: question }).check();
    await page.getByLabel("Model", { exact: true }).selectOption("bayes");
    await start(page, action);
    await expect(panel(page, chart)).toBeVisible();
    await ended(page);
    await expect(page.locator(".conclusion")).toContainText(/\d\.\d{3}/);
    const rows = await column(page, 1).count();
    expect(await scores(page)).toHaveLength(rows);
    await expect(page.locator(".plot .recharts-symbols")).toHaveCount(question === "Ablation" ? rows - 1 : rows);
  }

  await button(page, "Results: 100% of the rows").click();
  await expect(panel(page, "Macro-F1")).toBeVisible();
  await goToStep(page, "Compare");
  await page.getByRole("radio", { name: "Another file" }).check();
  await choose(page, "Choose a file", "other.csv", reviews(40, { up: "great excellent", down: "bad terrible" }));
  await expect(page.getByText("rename its labels")).toBeVisible();
  await page.getByLabel(/up.” counts as/).selectOption({ label: "positive" });
  await button(page, "Apply the matching").click();
  await expect(page.getByText(/does not know .down/)).toBeVisible();
  await page.getByLabel(/down.” counts as/).selectOption({ label: "negative" });
  await button(page, "Apply the matching").click();
  await expect(page.locator(".conclusion")).toContainText("1.000 on this file");
  await page.getByLabel(/up.” counts as/).selectOption({ label: "negative" });
  await page.getByLabel(/down.” counts as/).selectOption({ label: "positive" });
  await button(page, "Apply the matching").click();
  await expect(page.locator(".conclusion")).toContainText("0.000 on this file");
  await expect(button(page, "Stop")).toHaveCount(0);
  await page.reload();
  await expect(page.locator(".conclusion")).toContainText("0.000 on this file");
  await expect(page.getByLabel(/up.” counts as/).locator(":checked")).toHaveText("negative");
});
