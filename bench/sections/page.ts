import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { button, setUp, startTraining, trained } from "../../e2e/testing/lab-test";
import { SITE_FOLDER } from "../../src/cli/site-folder";
import { watchTasks } from "../long-tasks";
import type { Line } from "../report";
import type { Bench, Section } from "../section";
import { withTab } from "../sides/chromium";

const WATCHED_SECONDS = 10;

/** The server's own list of requests has those of workers too. */
async function firstScreenScripts({ stage }: Bench): Promise<{ script: string; "kB gzipped": number }[]> {
  const before = stage.requests.length;
  await withTab(stage, "", async ({ page }) => {
    await button(page, "Try the sample").waitFor();
    await page.waitForLoadState("networkidle");
  });
  const scripts = new Set(stage.requests.slice(before).filter((path) => /\.(js|wasm)$/.test(path)));
  return Promise.all(
    [...scripts].map(async (script) => ({
      script,
      "kB gzipped": gzipSync(await readFile(join(SITE_FOLDER, script))).length / 1000,
    })),
  );
}

function longestTask({ stage, short, budget }: Bench): Promise<Line> {
  return withTab(stage, "", async ({ page }) => {
    await page.locator("input[type=file]").first().setInputFiles(short.train);
    await setUp(page, "bilstm", { "Back end": "CPU", "Most epochs": 1000, Patience: 1000 });
    const longest = await watchTasks(page);
    await startTraining(page);
    await page.locator(".curve svg").first().waitFor();
    await setTimeout(1000 * Math.max(2, WATCHED_SECONDS * budget.scale));
    await button(page, "Stop").click();
    await trained(page);
    return longest(`longest main-thread task while training bilstm on ${short.name}`);
  });
}

export const page: Section = {
  title: "The page",
  async run(bench) {
    const details = await firstScreenScripts(bench);
    const size = {
      work: "script fetched for the first screen, gzipped",
      figures: { Chromium: details.reduce((sum, row) => sum + row["kB gzipped"], 0) },
      unit: " kB",
      target: { must: 250, goal: 150, atMost: true },
    };
    const notes = ["Tasks are watched in the built page, from the click on Train, past Stop, to the test score."];
    return { lines: [size, await longestTask(bench)], details, notes };
  },
};
