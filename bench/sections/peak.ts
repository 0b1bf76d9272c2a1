import { byName, type Contenders, interleave } from "../interleave";
import type { Line, Row } from "../report";
import { corporaOf, SEQUENCE_MODELS, type Section, slowRounds } from "../section";
import { withLabs } from "../sides/lab";
import { median, medianRatio } from "../statistics";

export const peak: Section = {
  title: "Useful arithmetic, as a share of the matrix product's peak",
  run: (bench) =>
    withLabs(bench.stage, async (labs) => {
      const { seconds } = bench.budget;
      const works: string[] = [];
      const contenders: Contenders = {};
      for (const { name, jobs } of labs) {
        await jobs.peak(seconds);
        contenders[`${name} peak`] = () => jobs.peak(2 * seconds);
      }
      for (const corpus of corporaOf(bench)) {
        for (const model of SEQUENCE_MODELS) {
          const work = `${model} on ${corpus.name}`;
          works.push(work);
          for (const { name, jobs } of labs) {
            const { id, flops } = await jobs.startTraining({ path: corpus.train, model }, seconds);
            contenders[`${name} ${work}`] = async () => ((await jobs.timeTraining(id, seconds)) * flops) / 1e9;
          }
        }
      }
      const rates = await interleave(contenders, slowRounds(bench.budget));
      const lines = works.map(
        (work): Line => ({
          work,
          figures: byName(labs, ({ name }) => 100 * medianRatio(rates[`${name} ${work}`], rates[`${name} peak`])),
          unit: "%",
          target: { must: 60, goal: 80 },
        }),
      );
      const details = ["peak", ...works].map(
        (work): Row => ({ "GFLOP/s": work, ...byName(labs, ({ name }) => median(rates[`${name} ${work}`])) }),
      );
      const notes = [
        "Useful work is the multiply-adds of the weights and of attention on real tokens, forward and backward. " +
          "The peak is the `dense` op on the best of three cache-friendly shapes, with the same threads.",
      ];
      return { lines, details, notes };
    }),
};
