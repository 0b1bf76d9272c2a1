import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import {
  alert,
  button,
  dropFiles,
  explain,
  fact,
  goToStep,
  openSample,
  panel,
  reviews,
  test,
  trainLinear,
} from "./testing/lab-test";

const TWO = { negative: "awful", positive: "lovely" };
const classNames = (page: Page) => page.getByRole("list", { name: "Texts in each class" }).locator("bdi");

test("files that cannot be used are refused by name, and the page and worker keep their data", async ({
  page,
  site,
}) => {
  await openSample(page, site);
  const refusals = [
    [{ "paper.pdf": "%PDF-1.7\n1 0 obj\n" }, /PDF/],
    [{ "nothing.csv": "" }, /empty/],
    [{ "one-class.csv": reviews(40, { positive: "lovely" }) }, /one|single/],
    [{ "broken.slab": "not a model" }, /model/],
  ] as const;
  for (const [files, cause] of refusals) {
    await dropFiles(page, files);
    await expect(alert(page)).toContainText(cause);
    await button(page, "Dismiss").click();
    await expect(page.getByRole("heading", { name: "Sample reviews" })).toBeVisible();
  }
  await trainLinear(page);
  await goToStep(page, "Results");
  await expect(page.getByText(/on [56]\d\d test texts/)).toBeVisible();
});

test("labels can be merged and dropped, and skipped rows download with no live formula", async ({ page, site }) => {
  await page.goto(site);
  const table = reviews(150, { 1: "awful", 2: "poor", 3: "fine", 4: "nice", 5: "lovely" }, "review,stars");
  const stars = `${table}=1+1,\n${table.split("\n")[1]}\n`;
  await dropFiles(page, { "stars.csv": stars });
  await expect(classNames(page)).toHaveText(["1", "2", "3", "4", "5"]);
  await page.getByText("1 row: no label").click();
  await expect(panel(page, "Rows")).toContainText("Line 152");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Download the skipped rows").click(),
  ]);
  expect(readFileSync(await download.path(), "utf8")).toMatch(/152.*'=1\+1/);

  await button(page, "Merge into negative, neutral and positive").click();
  await expect(classNames(page)).toHaveText(["negative", "neutral", "positive"]);
  await page.getByText("Rename, merge or drop labels").click();
  await page.getByLabel("Use 2").click();
  await expect(page.getByLabel("Use 2")).not.toBeChecked();
  await page.getByLabel("Use 2").click();
  await expect(page.getByLabel("Class name for 2")).toHaveValue("negative");
  await page.getByLabel("Use 3").click();
  await page.getByLabel("Class name for 5").fill("delighted");
  await page.keyboard.press("Enter");
  await expect
    .poll(async () => (await classNames(page).allTextContents()).sort())
    .toEqual(["delighted", "negative", "positive"]);
  expect(await fact(page, "Skipped")).toBe(31);

  async function expectSetup() {
    await expect(page.getByRole("progressbar")).toHaveCount(0);
    await expect(classNames(page)).toHaveText(["negative", "positive", "delighted"]);
  }
  await page.getByText("How it is read and split").click();
  await page.getByLabel("Encoding").selectOption("windows-1252");
  await expect(page.getByText(/WINDOWS-1252/)).toBeVisible();
  await expectSetup();
  await page.getByLabel("Label column").selectOption("review");
  await expect(alert(page)).toBeVisible();
  await page.getByLabel("Label column").selectOption("stars");
  await expectSetup();

  await dropFiles(page, { "other.csv": reviews(40, TWO) });
  await expect(classNames(page)).toHaveCount(2);
  await dropFiles(page, { "stars.csv": stars });
  await expectSetup();
  await button(page, "Reset the set-up").click();
  await expect(classNames(page)).toHaveCount(5);
  await button(page, "Undo").click();
  await expectSetup();
});

test("the header, separator and columns can be changed", async ({ page, site }) => {
  await openSample(page, site);
  await page.getByLabel("Label column").selectOption("source");
  await expect(classNames(page)).toHaveText(["amazon", "imdb", "yelp"]);
  await page.getByText("How it is read and split").click();
  await page.getByLabel("Header line").fill("0");
  await page.keyboard.press("Enter");
  await expect.poll(() => fact(page, "Read")).toBe(3001);
  await page.getByLabel("Separator").selectOption("Pipe");
  await expect(alert(page)).toBeVisible();
  await page.getByLabel("Separator").selectOption("Comma");
  await expect(classNames(page)).toHaveText(["amazon", "imdb", "yelp"]);
});

test("several files take roles", async ({ page, site }) => {
  await page.goto(site);
  const second = reviews(30, TWO).replaceAll(" was ", " seemed ");
  await dropFiles(page, { "first.csv": reviews(100, TWO), "second.csv": second });
  await page.getByRole("group", { name: "second.csv" }).getByLabel("Used for").selectOption("Testing");
  await trainLinear(page);
  await goToStep(page, "Results");
  await expect(page.getByText("on 30 test texts")).toBeVisible();
});

test("an address and pasted cells open, and a wrong address is explained", async ({ page, site }) => {
  await page.goto(site);
  await page.getByLabel("Address of a file").fill(`${site}missing.csv`);
  await button(page, "Fetch").click();
  await expect(alert(page)).toContainText("404");
  await page.getByLabel("Address of a file").fill(`${site}generated/sample.csv`);
  await button(page, "Fetch").click();
  await expect(page.getByRole("heading", { name: "sample.csv" })).toBeVisible();

  await page.evaluate(
    (cells) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", cells);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    },
    reviews(60, TWO).replaceAll(",", "\t"),
  );
  await expect(page.getByText("60 labelled texts in 2 classes")).toBeVisible();
});

test("markup in names, labels and texts stays text", async ({ page, site }) => {
  const markup = "<img src=nowhere class=injected>";
  await page.goto(site);
  const table = reviews(90, { [markup]: `awful ${markup}`, "<b class=injected>": `lovely ${markup}` });
  await dropFiles(page, { [`${markup}.csv`]: table });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(`${markup}.csv`);
  await expect(page.locator(".injected")).toHaveCount(0);
  await trainLinear(page);
  await goToStep(page, "Results");
  await page.locator(".matrix button").first().click();
  await expect(page.locator(".test-texts .text").first()).toContainText(markup);
  await expect(page.locator(".injected")).toHaveCount(0);
  await goToStep(page, "Explain");
  await explain(page, `lovely ${markup} &amp;`);
  await expect(page.locator(".injected")).toHaveCount(0);
});

test("with many classes every cell is within reach, by keyboard too", async ({ page, site }) => {
  await page.goto(site);
  const cues = Object.fromEntries(
    [..."abcdefghijklmnopqrst"].map((letter) => [`topic ${letter}`, `${letter}cue${letter}`]),
  );
  await dropFiles(page, { "topics.csv": reviews(600, cues) });
  await trainLinear(page);
  await goToStep(page, "Results");
  await expect(page.locator(".matrix button")).toHaveCount(14 * 14);
  await page.locator(".matrix button").first().focus();
  for (const key of ["ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(page.locator(".matrix button").nth(15)).toHaveAttribute("aria-pressed", "true");

  await page.getByLabel("True class").selectOption("topic t");
  await page.getByLabel("The model said").selectOption("topic t");
  await expect(page.locator(".test-texts .text").first()).toContainText("tcuet");
});
