// Takes the README's picture from a real run on the sample: `npx tsx e2e/record-screenshot.ts`, after a build.
import { chromium } from "@playwright/test";
import { findChromium } from "../scripts/find-browsers";
import { explain, goToStep, openSample, startTraining, trained } from "./testing/lab-test";
import { serveSite } from "./testing/serve-site";

const site = await serveSite(true);
const browser = await chromium.launch({ executablePath: findChromium() });
const page = await browser.newPage({ viewport: { width: 1180, height: 830 } });
await openSample(page, site.url);
await startTraining(page);
await trained(page);
await goToStep(page, "Explain");
await explain(page, "The wait was slow and the room was loud, but the food was delicious and our waiter was great!");
await page.getByRole("heading", { level: 1 }).click();
await page.screenshot({ path: "docs/screenshot.png" });
await browser.close();
site.close();
