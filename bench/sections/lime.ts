import { byName, type Contenders, interleave } from "../interleave";
import type { Line } from "../report";
import { type Section, slowRounds } from "../section";
import { withLabs } from "../sides/lab";
import { describeSetup, rankSetups } from "../sides/python";
import { mean, median, medianRatio } from "../statistics";
import { trainedModel } from "../trained-model";

const SAMPLES = 5000;
const PROBE_SAMPLES = 500;
/** With far fewer, the lab would score every variant once and so do less than 5,000 samples' work. */
const FEWEST_WORDS = 15;

function distinctWords(text: string): number {
  return new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu)).size;
}

export const lime: Section = {
  title: "One LIME explanation of the BiLSTM at 5,000 samples, against `lime`",
  async run({ stage, budget, short, python }) {
    const rounds = slowRounds(budget);
    const wordy = short.rows.map(([text]) => text).filter((text) => distinctWords(text) >= FEWEST_WORDS);
    if (wordy.length <= rounds)
      return { lines: [], notes: [`Left out: too few texts have ${FEWEST_WORDS} distinct words.`] };
    const [warmUp, ...texts] = wordy.slice(0, rounds + 1);
    const model = await trainedModel(short, "bilstm");
    return withLabs(stage, async (labs) => {
      const contenders: Contenders = {};
      for (const { name, jobs } of labs) {
        await jobs.openModel(model);
        await jobs.timeExplanation(warmUp, SAMPLES);
        contenders[name] = (round) => jobs.timeExplanation(texts[round], SAMPLES);
      }
      let peer: string | undefined;
      if (python) {
        const [{ setup }] = await rankSetups(["tuned", "paper"], async (setup) => {
          const probe = { ...setup, path: short.train, text: warmUp, samples: PROBE_SAMPLES };
          await python.call("time_explanation", probe);
          return 1 / (await python.call("time_explanation", probe));
        });
        peer = `lime over PyTorch (${describeSetup(setup)})`;
        contenders[peer] = (round) =>
          python.call("time_explanation", { ...setup, path: short.train, text: texts[round], samples: SAMPLES });
      }
      const seconds = await interleave(contenders, rounds);
      const lines: Line[] = [];
      if (peer) {
        const figures = byName(labs, ({ name }) => medianRatio(seconds[peer], seconds[name]));
        lines.push({ work: `a text of ${short.name}`, figures, unit: "x", target: { must: 2, goal: 5 } });
      }
      const notes = [
        `Each round explains a new text, of ${mean(texts.map(distinctWords)).toFixed(0)} distinct words on average. ` +
          "The lab explains every class; `lime` only the likeliest.",
      ];
      const details = Object.entries(seconds).map(([side, values]) => ({ side, seconds: median(values) }));
      return { lines, details, notes };
    });
  },
};
