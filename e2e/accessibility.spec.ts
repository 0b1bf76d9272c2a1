import { readFileSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { button, choose, dropFiles, goToStep, panel, test, trainLinear } from "./testing/lab-test";

test.use({ bypassCSP: true, contextOptions: { reducedMotion: "reduce" } });

/** A tenth of the sample, with dates and two brands, so that a report has every part. */
function datedReviews() {
  const [, ...lines] = readFileSync("public/generated/sample.csv", "utf8").trim().split(/\r?\n/);
  const rows = lines
    .filter((_, line) => line % 10 === 0)
    .map((line, n) => line.replace(/\w+$/, `2024-03-${10 + (n % 7)},${n % 2 ? "Acme" : "Bolt"}`));
  return `text,label,date,brand\n${rows.join("\n")}\n`;
}

/** Everything that is folded away is opened first. Only colours differ in the dark, so only they are checked twice. */
async function check(page: Page, screen: string, within?: string) {
  await page.locator("details").evaluateAll((all) => all.map((details) => details.setAttribute("open", "")));
  await expect(page.locator("[aria-busy=true], progress")).toHaveCount(0);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    if (within) axe.include(within);
    const { violations } = await (colorScheme === "dark" ? axe.withRules("color-contrast") : axe).analyze();
    const faults = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    expect.soft(faults, `${screen}, ${colorScheme}`).toEqual([]);
  }
}

async function checkTabs(page: Page, screen: string) {
  await expect(page.getByRole("tab").first()).toBeVisible();
  await check(page, screen);
  for (const tab of (await page.getByRole("tab").all()).slice(1)) {
    await tab.click();
    await check(page, `${screen}: ${await tab.innerText()}`, "[role=tabpanel]");
  }
}

test("no screen, tab or dialog has an axe violation, in either theme", async ({ page, site }) => {
  test.slow();
  await page.goto(site);
  await expect(button(page, "Try the sample")).toBeVisible();
  await check(page, "Start");
  await dropFiles(page, { "reviews.csv": datedReviews() });
  await checkTabs(page, "Data");

  await trainLinear(page);
  await expect(page.locator(".painted")).toBeVisible();
  await check(page, "Train");
  await button(page, "Link for a class").click();
  await expect(page.getByRole("textbox", { name: "Link", exact: true })).toBeVisible();
  await check(page, "Link for a class", "dialog[open]");
  await page.keyboard.press("Escape");

  await goToStep(page, "Results");
  await checkTabs(page, "Results");
  await goToStep(page, "Explain");
  await expect(page.getByText("Fit (R²)")).toBeVisible();
  await check(page, "Explain");

  await goToStep(page, "Use");
  await choose(page, "Choose a file to score", "new.csv", datedReviews());
  await expect(panel(page, "Drift check")).toBeVisible();
  await check(page, "Use");
  await button(page, "Share or print…").click();
  const link = await page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
  for (const way of await page.getByRole("radiogroup", { name: "How to share" }).locator("label").all()) {
    await way.click();
    await check(page, `Share: ${await way.innerText()}`, "dialog[open]");
  }
  await page.keyboard.press("Escape");

  await goToStep(page, "Compare");
  await button(page, "Clear").click();
  for (const model of ["bayes", "linear"]) {
    await page.getByLabel("Model to add").selectOption(model);
    await button(page, "Add").click();
  }
  await page.getByRole("main").getByRole("button", { name: "Compare", exact: true }).click();
  await expect(panel(page, "ROC")).toBeVisible();
  await expect(button(page, "Stop")).toHaveCount(0);
  for (const question of await page.getByRole("radiogroup", { name: "Question" }).locator("label").all()) {
    await question.click();
    await check(page, `Compare: ${await question.innerText()}`);
  }

  await button(page, "Library").click();
  await expect(button(page, "Delete reviews.csv")).toBeVisible();
  await check(page, "Library");
  await button(page, "Delete reviews.csv").click();
  await check(page, "Delete");

  await page.goto(`${site}speed.html`);
  await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
  await check(page, "Speed");

  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(link);
  await page.getByLabel("Your text").fill("Great food, slow service");
  await expect(page.getByRole("list", { name: "Probabilities" })).toBeVisible();
  await check(page, "A shared link, on a phone");
});
