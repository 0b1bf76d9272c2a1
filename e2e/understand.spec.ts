import { expect, type Page } from "@playwright/test";
import {
  button,
  dropFiles,
  fact,
  goToStep,
  panel,
  reviews,
  saved,
  setUp,
  startTraining,
  test,
  testTexts,
} from "./testing/lab-test";
import { expectSaved, savedItems } from "./testing/storage";

const MARKUP = "<img src=x onerror=alert(1)>";
const WRONG = [
  "=1+1 the staff was superb",
  `${MARKUP} my room was superb`,
  "all in all it was superb",
  "lunch was superb",
];

/** A word decides the label, except in the shop "airport", whose texts say nothing, and in four mislabelled rows. */
function shopReviews() {
  const [, ...clear] = reviews(600, { negative: "awful", positive: "superb" }).trim().split("\n");
  const rows = clear.map((row, n) => (n % 6 < 2 ? `${row.replace(/awful|superb/, "okay")},airport` : `${row},town`));
  return ["text,label,shop", ...WRONG.map((text) => `${text},negative,town`), ...rows, "a row to keep,,town", ""].join(
    "\n",
  );
}

const tab = (page: Page, name: string) => page.getByRole("tab", { name }).click();

test("one selection runs through the panels, and corrected labels are learnt and exported", async ({ page, site }) => {
  await page.goto(site);
  await dropFiles(page, { "shops.csv": shopReviews() });
  await expect(page.getByRole("heading", { name: "shops.csv" })).toBeVisible();
  await setUp(page, "linear");
  await startTraining(page);
  await button(page, "See the results").click();

  await button(page, "Next").click();
  await expect(page.locator(".pager")).toContainText("7 to 12");
  await testTexts(page).first().getByRole("button").click();
  await expect(page.getByLabel("Your text")).toBeVisible();
  await page.goBack();
  await expect(page.locator(".pager")).toContainText("7 to 12");

  await tab(page, "Words");
  await page.getByRole("list", { name: "Words for positive" }).getByRole("button").first().click();
  await expect(testTexts(page).first().locator("mark")).toHaveText("superb");
  await button(page, "All mistakes").click();

  await tab(page, "Confidence");
  const accuracy = await fact(page, "Right");
  await page.getByLabel("Confidence threshold").fill("80");
  expect(await fact(page, "Right")).toBeGreaterThan(accuracy);
  expect(await fact(page, "Answered")).toBeLessThan(100);
  await expect(panel(page, "Calibration").locator(".recharts-line-dot").first()).toBeVisible();

  await tab(page, "Weak spots");
  const weak = panel(page, "Where it is weak").getByRole("row", { name: "shop: airport" });
  const inSlice = Number(await weak.getByRole("cell").first().innerText());
  await weak.getByRole("button").click();
  await tab(page, "Mistakes");
  await expect(panel(page, "Confusion matrix")).toContainText(`Only the ${inSlice} selected texts`);
  const counts = await page.locator(".matrix button").allTextContents();
  expect(counts.reduce((sum, each) => sum + Number(each), 0)).toBe(inSlice);
  await page.getByLabel("Search the test texts").fill("superb");
  await expect(page.getByText("No texts match.")).toBeVisible();

  await tab(page, "Wrong labels");
  await button(page, "Look for wrong labels").click();
  await page.getByLabel("List test rows too").check();
  const suspects = page.locator(".suspects li");
  await expect(suspects).toHaveCount(WRONG.length);
  for (const text of WRONG)
    await suspects.filter({ hasText: text }).getByRole("button", { name: "Change to positive" }).click();
  await expect(panel(page, "Your corrections")).toContainText("4 labels changed");
  const corrected = shopReviews()
    .replaceAll("superb,negative", "superb,positive")
    .replace("=1+1 the staff was superb", `"'=1+1 the staff was superb"`);
  expect(String(await saved(page.getByRole("main"), "As CSV"))).toBe(`\ufeff${corrected}`);

  await button(page, "Train again").click();
  await button(page, "See the results").click();
  await expect(panel(page, "Your corrections")).toContainText(/learnt from your corrections.* Macro-F1 was 0\.\d+/);
  await suspects.filter({ hasText: MARKUP }).getByRole("button", { name: "Explain" }).click();
  await expect(page.getByLabel("Your text")).toHaveValue(WRONG[1]);
  await goToStep(page, "Data");
  await expect(page.getByText("your 4 corrected labels")).toBeVisible();

  await expectSaved(page, "data", "model", "model");
  await page.reload();
  await expect(page.getByText("your 4 corrected labels")).toBeVisible();
  await goToStep(page, "Results");
  await expect(suspects.getByRole("button", { name: "Changed: undo" })).toHaveCount(WRONG.length);
  expect(String(await saved(page.getByRole("main"), "As CSV"))).toBe(`\ufeff${corrected}`);

  await page.goto(site);
  await dropFiles(page, { "shops.csv": shopReviews() });
  await expect(page.getByText("your 4 corrected labels")).toBeVisible();
  await page.getByText("Rename, merge or drop labels").click();
  await page.getByLabel("Class name for positive").fill("happy");
  await page.keyboard.press("Enter");
  await expect.poll(async () => (await savedItems(page))[0].options.labels).toEqual({ positive: "happy" });
  await expect(page.getByText("your 4 corrected labels")).toBeVisible();
  await expectSaved(page, "data", "model", "model");
});
