import { defineConfig } from "@playwright/test";
import { CHROMIUM_FLAGS, findQuickChromium } from "./scripts/find-browsers";

export default defineConfig({
  testDir: "e2e",
  // One test alone leaves a core idle for much of its time, and more would starve each other's training.
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: process.env.CI === "true",
  reporter: "list",
  use: {
    launchOptions: { executablePath: findQuickChromium(), args: CHROMIUM_FLAGS },
    // It would copy the whole site in every test, and hide requests from `page.route`. Its own tests allow it.
    serviceWorkers: "block",
  },
});
