import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import Papa from "papaparse";
import { readSheet } from "read-excel-file/node";
import { button, choose, dropFiles, goToStep, panel, saved, test, trained, trainLinear } from "./testing/lab-test";
import { endWorker, warnsOnClose } from "./testing/storage";

const MARKUP = '<img src=x onerror="document.title=1">';
const FORMULA = '=HYPERLINK("x")';
const csvRows = (bytes) => Papa.parse(String(bytes).trimEnd(), { delimiter: "," }).data;

/** Reviews that say their label in one word, but for every ninth, which no filler word gives away. */
function reviews(count, negative, words, extra = () => ({})) {
  return Array.from({ length: count }, (_, n) => {
    const saysBad = n < count * negative;
    const filler = [7, 11, 13].map((step) => `${words}${(n * step) % (step * 3 + 1)}x`).join(" ");
    const label = saysBad !== (n % 9 === 8) ? "negative" : "positive";
    return { text: `${filler} was ${saysBad ? "awful" : "lovely"}`, label, ...extra(n) };
  });
}

async function dropOnZone(page, name, rows) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], fileName));
      return transfer;
    },
    [name, Papa.unparse(rows)],
  );
  await page.dispatchEvent("[data-own-drop]", "drop", { dataTransfer });
}

test("score a file, read its report, notice drift and retrain", async ({ page, site }) => {
  await page.goto(site);
  await dropFiles(page, { "own.csv": Papa.unparse(reviews(600, 0.5, "trip")) });
  await trainLinear(page);
  await goToStep(page, "Results");
  await page.getByRole("tab", { name: "Confidence" }).click();
  await page.getByLabel("Confidence threshold").fill("98");
  await goToStep(page, "Use");
  const findings = panel(page, "Findings");
  const drift = panel(page, "Drift check");

  await test.step("the open file, in one click", async () => {
    await button(page, "Report on own.csv").click();
    await expect(findings).toContainText("50% of 600 texts are negative");
    await expect(findings).toContainText("true labels");
    await expect(panel(page, "Score a file")).toContainText(/under 98% sure of [1-9]\d* rows/);
  });

  await test.step("an unlabelled file, whose markup and formulas stay text", async () => {
    const rows = [1, 2, 3, 4, 5, 6, 7].flatMap((day) =>
      [MARKUP, FORMULA].flatMap((brand) => {
        const isSpike = day === 5 && brand === MARKUP;
        return reviews(100, isSpike ? 0.9 : 0.2, "trip").map(({ text }, n) => ({
          note: FORMULA,
          text: `${text} trip${day}x ${isSpike && n < 5 ? MARKUP : ""}`,
          date: `0${day}/03/2024`,
          brand,
        }));
      }),
    );
    await dropOnZone(page, "new.csv", rows);
    await expect(findings).toContainText("1,400 texts, the model’s predictions");
    await button(page, "Day first: 01/02 is 1 February").click();
    await expect(panel(page, "Spikes").getByRole("heading", { name: `${MARKUP}, 5 Mar 2024` })).toBeVisible();
    await expect(panel(page, "Spikes").getByRole("blockquote").filter({ hasText: MARKUP })).not.toHaveCount(0);
    await expect(drift).toContainText("No need to retrain");
    await expect(drift.getByRole("button")).toHaveCount(0);

    await page.getByLabel("Keywords").fill("<b>, awful");
    await page.getByLabel("Keywords").press("Enter");
    await expect(panel(page, "By keyword")).toContainText("“<b>”");
    await page.getByLabel("Event", { exact: true }).fill(MARKUP);
    await page.getByLabel("Date of the event").fill("2024-03-05");
    await button(page, "Mark").click();
    await expect(panel(page, "Before and after").getByRole("heading", { level: 3 })).toHaveText(`1. ${MARKUP}`);
    await expect(page.locator("main img")).toHaveCount(0);

    // The report outlasts a reload, and the downloads a lost worker.
    const report = await page.locator(".report").textContent();
    await expect.poll(() => warnsOnClose(page)).toBe(false);
    await page.reload();
    await expect(page.locator(".report")).toHaveText(report);
    await expect(panel(page, "Score a file")).toContainText("under 98% sure");
    await Promise.all([page.waitForEvent("worker"), endWorker(page)]);
    await button(page, "Dismiss").click();
    await expect(panel(page, "Score a file").getByRole("progressbar")).toHaveCount(0);

    const [header, ...scored] = csvRows(await saved(panel(page, "Score a file"), "As CSV"));
    await expect(panel(page, "Score a file")).toContainText(/\d cells that a spreadsheet would run as a formula/);
    const workbook = await readSheet(await saved(panel(page, "Score a file"), "Download the scored file (.xlsx)"), {
      trim: false,
    });
    expect(workbook.slice(1).map((cells) => cells.slice(0, 2))).toEqual(rows.map(({ text }) => [FORMULA, text]));
    expect(header.slice(0, 5)).toEqual(["note", "text", "date", "brand", "predicted_label"]);
    expect(scored.map((cells) => cells.slice(0, 3))).toEqual(rows.map(({ text, date }) => [`'${FORMULA}`, text, date]));
    expect(scored.map((cells) => cells[4])).toEqual(
      rows.map(({ text }) => (/awful/.test(text) ? "negative" : "positive")),
    );
    const table = csvRows(await saved(findings, "Download the table"));
    expect(table.map((cells) => cells.slice(0, 4))).toContainEqual(["group", `'${FORMULA}`, "2024-03-05", "100"]);
  });

  await test.step("Stop and a bad file leave the report as it was", async () => {
    const sample = readFileSync("public/generated/sample.csv", "utf8");
    await choose(
      page,
      "Choose a file to score",
      "long.csv",
      sample + sample.slice(sample.indexOf("\n") + 1).repeat(60),
    );
    await panel(page, "Score a file").getByRole("button", { name: "Stop" }).click();
    await expect(page.getByText("Stopped before it was finished.")).toBeVisible();
    await choose(page, "Choose a file to score", "blank.csv", "id,text\n1,\n2,\n");
    await expect(panel(page, "Score a file").getByRole("alert")).toContainText("blank.csv");
    await expect(findings).toContainText("new.csv");
  });

  const rated = reviews(250, 0.4, "trip").map(({ text, label }, n) => ({
    text,
    Rating: label === "negative" ? 1 : 5,
    date: new Date(Date.UTC(2024, 0, 1 + n)).toJSON(),
    brand: `brand ${n % 2}`,
  }));
  await test.step("ratings are true labels once they are matched to the classes", async () => {
    await dropOnZone(page, "rated.csv", rated);
    await expect(findings).toContainText("rated.csv");
    await page.getByLabel("True labels").selectOption({ label: "Rating" });
    await page.getByLabel(/1.” counts as/).selectOption({ label: "negative" });
    await page.getByLabel(/5.” counts as/).selectOption({ label: "positive" });
    await button(page, "Apply the matching").click();
    await expect(findings).toContainText("250 texts, true labels");
    await expect(findings).toContainText("42% of 250 texts are negative");
  });

  await test.step("printing has the days that the screen hides, in the light palette", async () => {
    await page.getByLabel("Count by").selectOption({ label: "day" });
    const firstDay = page.locator(".period-table").getByText("1 Jan 2024", { exact: true });
    await expect(button(page, "Show the 117 earlier days")).toBeVisible();
    await expect(firstDay).toBeHidden();
    await page.emulateMedia({ media: "print", colorScheme: "dark" });
    await expect(firstDay).toBeVisible();
    await expect(findings).toHaveCSS("background-color", "rgb(255, 254, 252)");
    await page.emulateMedia({ media: "screen", colorScheme: "light" });
  });

  await test.step("drift, and retraining on the true labels", async () => {
    const rows = reviews(300, 0.5, "dress").map((row, n) => (n % 3 ? row : { ...row, label: "" }));
    await dropOnZone(page, "clothes.csv", rows);
    await expect(drift).toContainText("Retrain the model");
    await button(page, "Retrain with 200 labelled rows added").click();
    await trained(page);
    await goToStep(page, "Use");
    await expect(findings).toHaveCount(0);
    const counts = await panel(page, "How it was made")
      .getByText(/\d+ training/)
      .innerText();
    expect(counts.match(/\d+/g).reduce((sum, count) => sum + Number(count), 0)).toBe(800);
    await dropOnZone(page, "clothes.csv", rows);
    await expect(drift).toContainText("No need to retrain");
  });

  await test.step("a file that is scored again, by another model, keeps its label matches", async () => {
    await dropOnZone(page, "rated.csv", rated);
    await expect(findings).toContainText("250 texts, true labels");
  });
});
