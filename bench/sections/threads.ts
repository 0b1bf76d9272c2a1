import { availableParallelism } from "node:os";
import { byName, type Contenders, interleave } from "../interleave";
import type { Findings } from "../report";
import { SEQUENCE_MODELS, type Section } from "../section";
import { withLabs } from "../sides/lab";
import { median, medianRatio } from "../statistics";

export const threads: Section = {
  title: "Two threads against one",
  async run({ stage, budget: { seconds, rounds }, short }) {
    if (availableParallelism() < 2) return { lines: [], notes: ["Left out: this machine has one core."] };
    return withLabs(stage, async (labs) => {
      const findings: Required<Findings> = { lines: [], details: [], notes: [] };
      for (const model of SEQUENCE_MODELS) {
        const contenders: Contenders = {};
        for (const { name, jobs } of labs) {
          for (const threads of [1, 2]) {
            const { id } = await jobs.startTraining({ path: short.train, model, threads }, seconds);
            contenders[`${name}, ${threads}`] = () => jobs.timeTraining(id, seconds);
          }
        }
        const rates = await interleave(contenders, rounds);
        const work = `${model} on ${short.name}`;
        const figures = byName(labs, ({ name }) => medianRatio(rates[`${name}, 2`], rates[`${name}, 1`]));
        findings.lines.push({ work, figures, unit: "x", target: { must: 1.6, goal: 1.9 } });
        const medians = Object.entries(rates).map(([name, values]) => [name, median(values)]);
        findings.details.push({ "rows a second, by threads": work, ...Object.fromEntries(medians) });
      }
      return findings;
    });
  },
};
