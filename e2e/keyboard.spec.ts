import { expect, type Locator, type Page } from "@playwright/test";
import { findQuickChromium } from "../scripts/find-browsers";
import { button, dropFiles, fact, panel, reviews, test, trained } from "./testing/lab-test";

const MOST_TABS = 80;

// The plainest browser that the lab runs in: no GPU, no relaxed SIMD and no threads.
test.use({
  isolatedByHeaders: false,
  viewport: { width: 1280, height: 720 },
  launchOptions: {
    executablePath: findQuickChromium(),
    args: ["--disable-gpu", "--disable-software-rasterizer"],
  },
});

/** Moves there with Tab alone. The focus must show, and the sticky bar must not cover it. */
async function tabTo(target: Locator, key = "Tab") {
  await expect(target).toBeEnabled();
  const hasFocus = () => target.evaluate((element) => element === document.activeElement);
  for (let tabs = 0; tabs < MOST_TABS && !(await hasFocus()); tabs++) await target.page().keyboard.press(key);
  await expect(target).toBeFocused({ timeout: 1000 });
  await expect(target).toBeInViewport();
  await expect(target).not.toHaveCSS("outline-style", "none");
}

async function press(target: Locator, key?: string) {
  await tabTo(target, key);
  await target.page().keyboard.press("Enter");
}

const arrived = (page: Page, name: string) => expect(page.getByRole("heading", { level: 1, name })).toBeFocused();

test("the lesson and the rest of the journey, by keyboard, in the plainest browser", async ({ page, site }) => {
  const requests: string[] = [];
  page.context().on("request", (request) => requests.push(request.url()));
  // No flag turns relaxed SIMD off any more, so the worker's probe for it is made to fail.
  await page.route(/\/lab-[\w-]+\.js$/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `WebAssembly.validate = () => false;${await response.text()}` });
  });
  await page.goto(site);
  expect(await page.evaluate(async () => (await navigator.gpu?.requestAdapter()) ?? null)).toBeNull();

  await test.step("one button gives a model, its overfitting and an explanation, all on one screen", async () => {
    await press(button(page, "Watch a model learn"));
    await trained(page);
    await expect(page.locator(".backend")).toContainText("CPU (1 thread, SIMD)");
    expect(await fact(page, "Test accuracy")).toBeGreaterThan(75);
    await expect(panel(page, "A first explanation").locator(".painted")).toBeInViewport();
    await expect(panel(page, "Loss").locator("svg").getByText("overfitting")).toBeInViewport();
    expect(requests.filter((url) => /glove|relaxed/.test(url))).toEqual([]);
  });

  await test.step("a mistake, and its explanation", async () => {
    await press(button(page, "See the results"));
    await arrived(page, "How well it does");
    await tabTo(page.locator(".matrix button").first());
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Enter");
    await expect(page.locator(".matrix button").nth(1)).toHaveAttribute("aria-pressed", "true");
    await press(page.locator(".test-texts button").first());
    await arrived(page, "Ask it why");
    await tabTo(page.getByLabel("Your text"));
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.type("Great food");
    await expect(page.locator(".verdict")).toHaveText("positive");
    await expect(page.locator(".painted")).toHaveText("Great food");
    await press(page.locator(".painted").getByRole("button").first());
    await expect(page.getByRole("list", { name: "Change, in percentage points" })).toBeVisible();
  });

  await test.step("a download, and a dialog that gives the focus back", async () => {
    await press(button(page, "Keep this model"), "Shift+Tab");
    await arrived(page, "Keep it and use it");
    const [download] = await Promise.all([page.waitForEvent("download"), press(button(page, "Download the model"))]);
    expect(download.suggestedFilename()).toMatch(/\.slab$/);
    await press(button(page, "Share or print…"));
    await tabTo(page.getByRole("textbox", { name: "Link", exact: true }));
    await page.keyboard.press("Escape");
    await expect(button(page, "Share or print…")).toBeFocused();
  });

  await test.step("Back retraces the steps", async () => {
    for (const heading of ["Ask it why", "How well it does", "Train a model", "Sample reviews"]) {
      await page.goBack();
      await arrived(page, heading);
    }
  });

  await test.step("other data goes back to the recommended model", async () => {
    await dropFiles(page, { "own.csv": reviews(60, { up: "lovely", down: "awful" }) });
    await expect(page.getByRole("heading", { name: "own.csv" })).toBeVisible();
    await press(button(page, "Choose a model"));
    await expect(page.getByRole("radio", { name: "Auto", exact: true })).toBeChecked();
  });
});
