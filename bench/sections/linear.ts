import { byName, type Contenders, interleave } from "../interleave";
import type { Findings } from "../report";
import { corporaOf, type Section, slowRounds } from "../section";
import { withLabs } from "../sides/lab";
import { median, medianRatio } from "../statistics";

const PEER = "scikit-learn";
/** Each model, and its match in `peers.py`. */
const MODELS = { linear: "svm-chars", svm: "svm", logreg: "logreg", forest: "forest" };

export const linear: Section = {
  title: "From file to test score with the classical models, against scikit-learn",
  run: (bench) =>
    withLabs(bench.stage, async (labs) => {
      const { python, budget } = bench;
      const notes = [
        "Each side reads both files, fits and scores, in a process that is already running. The peer of `linear` is " +
          "`svm-chars`. The lab also looks for near copies, holds out validation rows, calibrates on them and computes " +
          "intervals. Its forest grows on one core, and scikit-learn's on all.",
      ];
      const findings: Required<Findings> = { lines: [], details: [], notes };
      for (const { name: corpus, train, test } of budget.exhaustive ? corporaOf(bench) : [bench.short]) {
        for (const [model, peer] of Object.entries(MODELS)) {
          const runs = byName(labs, (lab) => () => lab.jobs.fileToScore(model, train, test));
          if (python) {
            runs[PEER] = () => python.call("file_to_score", { model: peer, train_path: train, test_path: test });
          }
          const scores: Record<string, number> = {};
          const contenders: Contenders = {};
          for (const [name, run] of Object.entries(runs)) {
            contenders[name] = async () => {
              const { seconds, macroF1 } = await run();
              scores[name] = macroF1;
              return seconds;
            };
          }
          const seconds = await interleave(contenders, slowRounds(budget));
          if (python) {
            const figures = byName(labs, ({ name }) => medianRatio(seconds[PEER], seconds[name]));
            findings.lines.push({ work: `${model} on ${corpus}`, figures, unit: "x", target: { must: 1, goal: 2 } });
          }
          for (const side of Object.keys(runs)) {
            findings.details.push({
              file: corpus,
              model,
              side,
              seconds: median(seconds[side]),
              "macro-F1": scores[side],
            });
          }
        }
      }
      return findings;
    }),
};
