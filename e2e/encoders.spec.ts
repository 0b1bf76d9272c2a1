import { mkdirSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { hubAnswer } from "../src/models/pretrained/testing/mock-hub";
import { tinyFiles } from "../src/models/pretrained/testing/tiny-checkpoint";
import { button, dropFiles, explain, goToStep, reviews, setUp, trained } from "./testing/lab-test";
import { serveSite } from "./testing/serve-site";

test("a ready-made classifier from a folder, then an encoder from the hub, only when asked", async ({
  page,
  context,
}, info) => {
  const folder = info.outputPath("ready");
  mkdirSync(folder, { recursive: true });
  for (const [name, blob] of Object.entries(tinyFiles({ labels: ["bad", "good"] }))) {
    writeFileSync(`${folder}/${name}`, Buffer.from(await blob.arrayBuffer()));
  }
  const repos = { "lab/tiny": tinyFiles() };
  const requests: string[] = [];
  await context.route("https://huggingface.co/**", async (route) => {
    const { pathname } = new URL(route.request().url());
    requests.push(pathname);
    await route.fulfill({ ...(await hubAnswer(repos, pathname)), headers: { "access-control-allow-origin": "*" } });
  });
  const site = await serveSite(true);
  try {
    await page.goto(site.url);
    await page.getByText("Use a ready-made classifier").click();
    await expect(button(page, "Download 268.1 MB and use it")).toBeVisible();
    await page.locator("input[webkitdirectory]").setInputFiles(folder);
    await button(page, "Use it").click();
    expect(await explain(page, "not a good film")).toHaveLength(2);
    await goToStep(page, "Results");
    await expect(page.getByRole("main")).toContainText("Not tested");

    await dropFiles(page, { "reviews.csv": reviews(90, { good: "great", bad: "awful" }) });
    await expect(page.getByRole("heading", { name: "reviews.csv" })).toBeVisible();
    await goToStep(page, "Train");
    await page.getByText("Use a ready-made classifier").click();
    await page.getByText("Checkpoints on this device").click();
    await button(page, "Choose ./ready").click();
    await button(page, "Use it").click();
    await expect(page.getByRole("main")).toContainText("18 test texts");

    await goToStep(page, "Train");
    await page.locator("[name=architecture][value=minilm]").check();
    await expect(button(page, "Download 91.3 MB and train").first()).toBeEnabled();
    await page.getByLabel("Checkpoint").fill("lab/tiny");
    await page.keyboard.press("Enter");
    await expect(button(page, "Look it up")).toBeVisible();
    expect(requests).toEqual([]);

    await button(page, "Look it up").click();
    await expect(page.getByText("“Frozen” is suggested")).toBeVisible();
    expect(requests.filter((path) => path.endsWith(".safetensors"))).toEqual([]);
    await page.getByRole("radio", { name: "Top layers" }).check();
    await setUp(page, "minilm", { "Back end": "WebGPU", "Most epochs": 1 });
    await page
      .getByRole("button", { name: /^Download \d+ kB and train/ })
      .first()
      .click();
    await expect(page.locator(".backend b")).toHaveText("WebGPU", { timeout: 90_000 });
    await trained(page);
    await expect(page.getByText("It is on this device")).toBeVisible();
    await expect(page.locator(".backend")).toContainText("The test texts were scored on WebGPU.");

    await page.getByText("Checkpoints on this device").click();
    await button(page, "Remove lab/tiny").click();
    await expect(button(page, "Remove lab/tiny")).toHaveCount(0);
    await expect(button(page, "Remove ./ready")).toBeVisible();
    await button(page, "See the results").click();
    await expect(page.locator(".matrix button")).toHaveCount(4);
    await goToStep(page, "Explain");
    expect(await explain(page, "it was great")).toHaveLength(2);
    await expect(page.locator(".method")).toContainText("with parts removed, on WebGPU.");
  } finally {
    site.close();
  }
});
