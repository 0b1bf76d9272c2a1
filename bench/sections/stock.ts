import { setTimeout } from "node:timers/promises";
import { MEASURED_TOKENS } from "../../src/lab/measure";
import { BACKEND_NAMES, type BackendName } from "../../src/ops/engine";
import { interleave } from "../interleave";
import { type Findings, formatNumber } from "../report";
import type { Bench, Section } from "../section";
import { callWorker, withTab } from "../sides/chromium";
import { withLabs } from "../sides/lab";
import type { StockModel } from "../sides/stock-worker";
import { median } from "../statistics";

const BATCH = 64;
const MUST = 100;
/** Without a real GPU a step is cut off once it has shown the lab to be this many times as fast. */
const ENOUGH = 2 * MUST;
const SECONDS = { warmUp: 60, realGpu: 60, exhaustive: 900 };

/** The seconds of one step. One that is not `finished` took at least that long. */
interface Step {
  seconds: number;
  finished: boolean;
}

/** A browser of its own for each try, as closing it is the only way to end a step. */
function timeStock({ stage }: Bench, backend: BackendName, model: StockModel, limit: number): Promise<Step> {
  return withTab(stage, "bench/?stock", async (tab) => {
    const step = (seconds: number): Promise<number | undefined> =>
      Promise.race([
        callWorker(tab, "timeStep", []) as Promise<number>,
        setTimeout(1000 * seconds, undefined, { ref: false }),
      ]);
    let compiling = 0;
    if (backend !== "cpu") {
      // A step on two tokens compiles most shaders. The whole step gets as long again for the rest, on top of its limit.
      await callWorker(tab, "build", [backend, model, BATCH, 2]);
      const warmUp = await step(Math.max(limit, SECONDS.warmUp));
      if (warmUp === undefined) return { seconds: 0, finished: false };
      compiling = warmUp;
    }
    await callWorker(tab, "build", [backend, model, BATCH, MEASURED_TOKENS]);
    const first = await step(limit + compiling);
    if (first === undefined) return { seconds: limit, finished: false };
    return { seconds: Math.min(first, (await step(first)) ?? first), finished: true };
  });
}

export const stock: Section = {
  title: "Training on the CPU, against stock tfjs layers on their fastest back end",
  run: (bench) =>
    withLabs(bench.stage, async ([{ name, jobs }]) => {
      const { budget, short } = bench;
      const notes = [
        `Stock layers train on batches of ${BATCH} texts padded to ${MEASURED_TOKENS} tokens, in a Chromium worker. ` +
          "A step that does not finish in its time gives a bound; `--exhaustive` waits for it. Time for compiling " +
          "shaders is allowed on top, and is no part of a bound. Stock `wasm` cannot train an embedding.",
      ];
      const findings: Required<Findings> = { lines: [], details: [], notes };
      for (const model of ["bilstm", "hybrid"] as const) {
        const { id } = await jobs.startTraining({ path: short.train, model }, 2 * budget.seconds);
        const rate = median(
          (await interleave({ lab: () => jobs.timeTraining(id, budget.seconds) }, budget.rounds)).lab,
        );
        findings.details.push({ model, side: "the lab, cpu", "seconds a step": BATCH / rate });
        const steps: Step[] = [];
        for (const backend of BACKEND_NAMES) {
          const device = await jobs.describe(backend).catch(() => undefined);
          const side = `stock, ${backend}${device?.emulated ? " (emulated)" : ""}`;
          if (!device) {
            findings.details.push({ model, side, "seconds a step": "not available" });
            continue;
          }
          const usual = backend === "cpu" || device.emulated ? (ENOUGH * BATCH) / rate : SECONDS.realGpu;
          const step = await timeStock(bench, backend, model, budget.exhaustive ? SECONDS.exhaustive : usual);
          steps.push(step);
          findings.details.push({
            model,
            side,
            "seconds a step": `${step.finished ? "" : "> "}${formatNumber(step.seconds)}`,
          });
        }
        const [fastest] = steps.sort((a, b) => a.seconds - b.seconds);
        findings.lines.push({
          work: `${model} on ${short.name}`,
          figures: { [name]: (rate * fastest.seconds) / BATCH },
          unit: "x",
          bound: fastest.finished ? undefined : ">",
          target: { must: MUST },
        });
      }
      return findings;
    }),
};
