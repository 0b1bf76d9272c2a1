import { setTimeout } from "node:timers/promises";
import { variedFile } from "../corpus";
import { watchTasks } from "../long-tasks";
import { formatNumber, type Line } from "../report";
import type { Section } from "../section";
import { withTab } from "../sides/chromium";
import type { LabJobs } from "../sides/lab-jobs";
import type { Memory } from "../sides/memory";
import { startSide } from "../sides/side";
import type { Stage } from "../sides/stage";

const SIZES = [160_000, 1_600_000];
/** "About ten times", with room for a single timing's noise. */
const GROWTH = { must: 12, goal: 10, atMost: true };
const POLL_MS = 50;
const PATIENCE_MS = 300_000;

interface Opening {
  seconds: number;
  /** The peak, less what the process held before. */
  megabytes?: number;
}

function added(before?: Memory, after?: Memory): number | undefined {
  return before && after && after.peak - before.now;
}

function openInPage(stage: Stage, path: string, work: string): Promise<Opening & { longestTask: Line }> {
  return withTab(stage, "", async ({ page, memory }) => {
    const input = page.locator("input[type=file]").first();
    await input.waitFor({ state: "attached" });
    const [before, longest] = [await memory(), await watchTasks(page)];
    const started = performance.now();
    await input.setInputFiles(path);
    while ((await page.locator(".step-heading, [role=alert]").count()) === 0) {
      if (performance.now() - started > PATIENCE_MS) throw new Error("The page did not open the file in five minutes.");
      await Promise.all([memory(), setTimeout(POLL_MS)]);
    }
    const seconds = (performance.now() - started) / 1000;
    const [alert] = await page.getByRole("alert").allInnerTexts();
    if (alert) throw new Error(`The page did not open the file: ${alert}`);
    return { seconds, megabytes: added(before, await memory()), longestTask: await longest(work) };
  });
}

async function openInNode(stage: Stage, path: string): Promise<Opening & { rows: number }> {
  const { jobs, memory, close } = await startSide<LabJobs>(stage, "Node", "lab");
  try {
    const before = await memory();
    const opened = await jobs.timeOpening(path);
    return { ...opened, megabytes: added(before, await memory()) };
  } finally {
    await close();
  }
}

export const opening: Section = {
  title: "Opening large files",
  async run({ stage, budget, short }) {
    const results = [];
    for (const rows of SIZES.map((size) => size * budget.scale)) {
      const path = await variedFile(short, rows);
      const Chromium = await openInPage(stage, path, `longest main-thread task, opening ${formatNumber(rows)} rows`);
      results.push({ rows, sides: { Chromium, Node: await openInNode(stage, path) } });
    }
    const [small, large] = results;
    const growth = (work: string, measure: keyof Opening): Line => {
      const figures: Line["figures"] = {};
      for (const side of ["Chromium", "Node"] as const) {
        const [from, to] = [small.sides[side][measure], large.sides[side][measure]];
        if (from && to) figures[side] = to / from;
      }
      return { work: `${work} at ten times the rows`, figures, unit: "x", target: GROWTH };
    };
    const miscounted = {
      work: "rows gained or lost in reading",
      figures: { Node: results.reduce((sum, { rows, sides }) => sum + Math.abs(sides.Node.rows - rows), 0) },
      unit: "",
      target: { must: 0, atMost: true },
    };
    return {
      lines: [
        growth("time", "seconds"),
        growth("peak memory", "megabytes"),
        large.sides.Chromium.longestTask,
        miscounted,
      ],
      details: results.flatMap(({ rows, sides }) =>
        Object.entries(sides).map(([side, { seconds, megabytes }]) => ({
          rows,
          side,
          seconds,
          "peak MB added": megabytes,
        })),
      ),
      notes: [
        `The rows are ${short.name}'s, each changed. Every opening has a fresh process, and is timed once: ` +
          "in Chromium, from choosing the file in the built page to its preview.",
      ],
    };
  },
};
