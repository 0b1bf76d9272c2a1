import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { expect, type Locator } from "@playwright/test";
import {
  button,
  choose,
  dropFiles,
  explain,
  goToStep,
  labWorker,
  panel,
  reviews,
  saved,
  test,
  trainLinear,
} from "./testing/lab-test";

const TEXT = "w7x w11x w13x w17x w19x w14x w22x w26x w34x w38x w21x w33x <b>was</b> lovely";
const command = (...args: string[]) => execFileSync(process.execPath, ["dist/cli/main.js", ...args], { stdio: "pipe" });
const figures = async (list: Locator) =>
  (await list.locator(".figure").allTextContents()).map((text) => Number.parseFloat(text.replace("−", "-")));

test("a text is edited, struck out, and put to a second model", async ({ page, site }, info) => {
  const word = (name: string) => page.getByRole("toolbar").first().getByRole("button", { name, exact: true });
  const answer = panel(page, "The model’s answer");
  const probabilities = answer.getByRole("list", { name: "Probabilities" });
  const changes = answer.getByRole("list", { name: "Change" });
  const settled = () => expect(page.locator("[aria-busy=true]")).toHaveCount(0);
  const [ownModel, otherModel, otherData] = ["own.slab", "other.slab", "other.csv"].map((name) =>
    info.outputPath(name),
  );

  await page.goto(site);
  await dropFiles(page, { "cues.csv": reviews(200, { negative: "awful", positive: "lovely" }) });
  await expect(page.getByRole("heading", { name: "cues.csv" })).toBeVisible();
  await trainLinear(page);
  await goToStep(page, "Use");
  writeFileSync(ownModel, await saved(page.getByRole("main"), "Download the model"));
  await goToStep(page, "Explain");
  const original = await explain(page, TEXT);

  await test.step("a test text that comes late does not land under the user's cursor", async () => {
    await button(page, "Pick a test text").evaluate((pick: HTMLElement) => {
      pick.click();
      document.querySelector("textarea").focus();
    });
    await labWorker(page).evaluate(() => new Promise((answered) => setTimeout(answered, 500)));
    await expect(page.getByLabel("Your text")).toHaveValue(TEXT);
  });

  await test.step("the refined weights are the command line's", async () => {
    const { tokens, variants, exhaustive } = JSON.parse(String(command("explain", ownModel, TEXT, "--json")));
    expect(exhaustive).toBe(false);
    await expect(page.getByText(`LIME scored ${variants.toLocaleString("en")} versions`)).toBeVisible();
    const weights = [...new Set<number>(tokens.map(({ weight }) => weight))].sort((a, b) => Math.abs(b) - Math.abs(a));
    const strongest = weights.slice(0, 8).map((weight) => Number(weight.toFixed(3)));
    expect(await figures(panel(page, "Strongest words"))).toEqual(strongest);
  });

  await test.step("the nearest training texts come with their labels", async () => {
    const nearest = panel(page, "Similar training texts").getByRole("listitem");
    await expect(nearest).toHaveCount(5);
    for (const text of await nearest.allTextContents()) expect(text).toMatch(/^(positive.*lovely|negative.*awful)/);
  });

  await test.step("striking a word out equals deleting it", async () => {
    const [, before] = await figures(probabilities);
    await word("lovely").click();
    await expect(word("lovely")).toHaveAttribute("aria-pressed", "true");
    await expect(changes).toContainText(/positive ▼/);
    await settled();
    const struck = await figures(probabilities);
    const fall = Number((await changes.getByRole("listitem").last().textContent()).split("▼")[1]);
    expect(Math.abs(before - struck[1] - fall)).toBeLessThan(0.21);
    await button(page, "Back to the original").click();
    await expect(probabilities.getByRole("listitem")).toHaveText(original);
    await explain(page, TEXT.replace(" lovely", ""));
    expect(await figures(probabilities)).toEqual(struck);
  });

  await test.step("an edit shows its change, and the keyboard strikes and restores", async () => {
    await explain(page, TEXT.replace("lovely", "awful"));
    await expect(answer).toContainText(/lowers .*positive.* turns the answer to .*negative/);
    await word("w7x").focus();
    for (const key of ["End", "ArrowLeft", "ArrowRight", "Space"]) await page.keyboard.press(key);
    await expect(word("awful")).toHaveAttribute("aria-pressed", "true");
    await settled();
    await page.keyboard.press("Enter");
    await expect(word("awful").locator("mark")).toHaveClass("for");
    await expect(word("awful")).toBeFocused();
  });

  await test.step("a model that learnt the opposite stands beside it", async () => {
    writeFileSync(otherData, reviews(200, { negative: "lovely", positive: "awful" }));
    command("train", otherData, "--model", "linear", "--threads", "1", "--out", otherModel);
    await choose(page, "Compare with a model file", "other.slab", readFileSync(otherModel));
    await expect(page.getByText(/disagree: A says .*negative.* B says .*positive/)).toBeVisible();
    await word("awful").click();
    await expect(panel(page, "The model’s answer (A)")).toContainText(/positive ▼/);
    await expect(panel(page, "The model’s answer (B)")).toContainText(/negative ▼/);
    await page.getByLabel("Side by side with").selectOption({ label: "No other model" });
    await expect(page.getByRole("toolbar")).toHaveCount(1);
  });
});
