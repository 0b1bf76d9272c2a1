// Runs Vitest and then Playwright on a finished build, with whichever Chromium can be had.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { chromium } from "@playwright/test";
import { findChromium } from "./find-browsers";

const NO_BROWSER = "No Chromium was found or could be downloaded: install one, or name one in CHROMIUM_PATH.";
const PACKAGES = { vitest: "vitest", playwright: "@playwright/test" };

const require = createRequire(import.meta.url);

/** Goes through Node itself, as the wrappers in node_modules/.bin need a shell on Windows. */
function succeeds(tool: keyof typeof PACKAGES, ...args: string[]): boolean {
  const manifest = require.resolve(`${PACKAGES[tool]}/package.json`);
  const script = join(dirname(manifest), require(manifest).bin[tool]);
  return spawnSync(process.execPath, [script, ...args], { stdio: "inherit" }).status === 0;
}

function downloadedChromium(): string | undefined {
  const path = chromium.executablePath();
  return existsSync(path) || succeeds("playwright", "install", "chromium", "--no-shell") ? path : undefined;
}

function runTests(): boolean {
  if (!findChromium()) process.env.CHROMIUM_PATH = downloadedChromium() ?? "";
  if (findChromium()) return succeeds("vitest", "run") && succeeds("playwright", "test");
  if (process.env.CI === "true") {
    console.error(NO_BROWSER);
    return false;
  }
  const passed = succeeds("vitest", "run", "--project", "node*");
  const rule = "!".repeat(NO_BROWSER.length);
  console.error(
    `\n${rule}\nTHE BROWSER TESTS WERE SKIPPED: GPU kernels and the page are untested.\n${NO_BROWSER}\n${rule}`,
  );
  return passed;
}

process.exitCode = runTests() ? 0 : 1;
