import type { Page } from "@playwright/test";
import type { Line } from "./report";

/** Chromium reports no task that is shorter. */
const SHORTEST_MS = 50;

/** Starts to watch a page's main thread. The function that it gives reports the longest task since. */
export async function watchTasks(page: Page): Promise<(work: string) => Promise<Line>> {
  const durations = await page.evaluateHandle(() => {
    const seen: number[] = [];
    new PerformanceObserver((list) => seen.push(...list.getEntries().map(({ duration }) => duration))).observe({
      type: "longtask",
    });
    return seen;
  });
  return async (work) => {
    const seen = await durations.jsonValue();
    return {
      work,
      figures: { Chromium: Math.max(SHORTEST_MS, ...seen) },
      unit: " ms",
      bound: seen.length === 0 ? "<" : undefined,
      target: { must: 100, goal: 50, atMost: true },
    };
  };
}
