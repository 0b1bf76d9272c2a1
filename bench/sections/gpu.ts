import type { BackendName } from "../../src/ops/engine";
import { type Contenders, interleave } from "../interleave";
import { type Findings, formatNumber, type Line, type Row } from "../report";
import { type Bench, corporaOf, type Section } from "../section";
import { type LabSide, withLabs } from "../sides/lab";
import { median } from "../statistics";

const BATCH = 64;
/** Counted with tfjs 4.22's layers: BiLSTM 64, batch 64, 100 tokens. */
const STOCK_DRAWS = 13_579;
const DISPATCH_LIMITS = { bilstm: { must: 50, goal: 30 }, hybrid: { must: 100, goal: 60 } };

function count(work: string, figure: number, limits: { must: number; goal?: number }): Line {
  return { work, figures: { Chromium: figure }, unit: "", target: { ...limits, atMost: true } };
}

async function countWebgpu(bench: Bench, { jobs }: LabSide): Promise<Line[]> {
  const lines: Line[] = [];
  let readBacks = 0;
  for (const [model, limits] of Object.entries(DISPATCH_LIMITS)) {
    for (const { name, train } of corporaOf(bench)) {
      // A first step has no earlier tally to add to, so two are counted.
      const [epoch] = await jobs.countGpuWork({ path: train, model, backend: "webgpu", rows: BATCH + 1 }, 1);
      lines.push(count(`WebGPU dispatches a step, ${model} on ${name}`, epoch.dispatches, limits));
      readBacks += epoch.readBacks;
    }
  }
  return [...lines, count("WebGPU read-backs in those steps", readBacks, { must: 0 })];
}

async function countWebgl({ short, budget }: Bench, { jobs }: LabSide): Promise<Line[]> {
  const [steps, epochs] = budget.exhaustive ? [16, 4] : [2, 2];
  const job = { path: short.train, model: "bilstm", backend: "webgl", rows: steps * BATCH } as const;
  const counts = await jobs.countGpuWork(job, epochs);
  const draws = Math.max(...counts.map(({ dispatches }) => dispatches));
  const later = counts.slice(1).reduce((sum, { shaders }) => sum + shaders, 0);
  const limits = { must: Math.floor(STOCK_DRAWS / 5), goal: Math.floor(STOCK_DRAWS / 20) };
  return [
    count(`WebGL draws a step, bilstm on ${short.name} (stock: ${formatNumber(STOCK_DRAWS)})`, draws, limits),
    count(`WebGL shaders compiled after the first epoch (${counts[0].shaders} in it)`, later, { must: 0 }),
  ];
}

async function timeSteps(bench: Bench, engines: { lab: LabSide; backend: BackendName }[]): Promise<Row[]> {
  const { seconds, rounds } = bench.budget;
  const rows: Row[] = [];
  for (const { name, train } of corporaOf(bench)) {
    for (const model of Object.keys(DISPATCH_LIMITS)) {
      const contenders: Contenders = {};
      for (const { lab, backend } of engines) {
        const { id } = await lab.jobs.startTraining({ path: train, model, backend }, 4 * seconds);
        contenders[`${lab.name}, ${backend}`] = () => lab.jobs.timeTraining(id, 2 * seconds);
      }
      const medians = Object.entries(await interleave(contenders, rounds)).map(([side, rates]) => [
        side,
        median(rates),
      ]);
      rows.push({ "rows a second": `${model} on ${name}`, ...Object.fromEntries(medians) });
      for (const { lab } of engines) await lab.jobs.endTrainings();
    }
  }
  return rows;
}

export const gpu: Section = {
  title: "Work sent to the GPU",
  run: (bench) =>
    withLabs(bench.stage, async ([browser, node]) => {
      const findings: Findings = { lines: [], notes: [] };
      const candidates = [
        { lab: browser, backend: "webgpu", countWork: countWebgpu },
        { lab: browser, backend: "webgl", countWork: countWebgl },
        { lab: node, backend: "webgpu", countWork: undefined },
      ] as const;
      const real = [];
      for (const { lab, backend, countWork } of candidates) {
        const device = await lab.jobs.describe(backend).catch((error: Error) => error.message.split("\n")[0]);
        if (typeof device === "string") {
          findings.notes.push(`${backend} in ${lab.name} is left out: ${device}.`);
          continue;
        }
        findings.notes.push(
          `${backend} in ${lab.name}: ${device.detail}${device.emulated ? "; emulated, so not timed" : ""}.`,
        );
        if (countWork) findings.lines.push(...(await countWork(bench, lab)));
        if (!device.emulated) real.push({ lab, backend });
      }
      if (real.length > 0) findings.details = await timeSteps(bench, [{ lab: browser, backend: "cpu" }, ...real]);
      findings.notes.push(
        "Counts are of the costliest step on a few batches' rows, the file's longest text among them.",
      );
      return findings;
    }),
};
