import { readdirSync, readFileSync } from "node:fs";
import { playwright } from "@vitest/browser-playwright";
import { defineConfig } from "vitest/config";
import { CHROMIUM_FLAGS, findQuickChromium } from "./scripts/find-browsers.ts";

/** `vi.mock` needs a fresh module graph. */
const MODULE_MOCKING_TESTS = readdirSync("src", { recursive: true, encoding: "utf8" })
  .map((path) => `src/${path.replaceAll("\\", "/")}`)
  .filter((path) => path.endsWith(".test.ts") && readFileSync(path, "utf8").includes("vi.mock("));

export default defineConfig({
  test: {
    testTimeout: 120_000,
    // By default one core is left idle, which on two is half of them.
    maxWorkers: "100%",
    projects: [
      {
        extends: true,
        test: {
          name: "node",
          include: ["{src,bench}/**/*.test.ts"],
          exclude: ["**/*.browser.test.ts", ...MODULE_MOCKING_TESTS],
          // Importing the lab again for each file would take a third of the time.
          isolate: false,
        },
      },
      { extends: true, test: { name: "node-isolated", include: MODULE_MOCKING_TESTS } },
      {
        extends: true,
        // Found late, a dependency makes Vite reload the page in mid-test.
        optimizeDeps: { entries: ["src/**/*{parity,.browser}.test.ts"] },
        test: {
          name: "browser",
          include: ["src/**/*{parity,.browser}.test.ts"],
          browser: {
            enabled: true,
            headless: true,
            screenshotFailures: false,
            provider: playwright({ launchOptions: { executablePath: findQuickChromium(), args: CHROMIUM_FLAGS } }),
            instances: [{ browser: "chromium" }],
          },
        },
      },
    ],
  },
});
