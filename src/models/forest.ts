import { z } from "zod";
import { seededRandom } from "../data/random";
import type { Architecture } from "./architecture";
import { Ballot } from "./forest/ballot";
import { ForestLearner } from "./forest/learner";
import { unpackTrees } from "./forest/tree";
import { eitherInput, eitherSettings } from "./linear/either-input";
import { withShuffledRows } from "./linear/input";
import { scorerOf } from "./linear/row-model";
import { onePassSettings } from "./linear/settings";
import { savedArray } from "./saved-state";
import { wholeNumber } from "./settings";

const settings = z.object({
  ...onePassSettings(1),
  trees: wholeNumber(100, [1, 500], "Trees", "More trees vote more steadily, and take longer."),
  ...eitherSettings,
});

const input = eitherInput({ pairs: false, grams: false });

export const forest: Architecture<z.infer<typeof settings>> = {
  id: "forest",
  name: "Random forest",
  summary: "Many decision trees vote, each grown on a random sample of the rows and words.",
  settings,
  usesEngine: false,
  diagram: (s) => [
    [{ title: "Tokens", detail: "the whole text" }],
    ...input.stages(s),
    [{ title: "Decision trees", detail: `${s.trees}, grown until their leaves are pure` }],
    [{ title: "Vote", detail: "calibrated on validation rows" }],
  ],

  async createLearner(given) {
    const job = withShuffledRows(given, seededRandom(given.seed, "shuffle"));
    const fitted = await input.fit(job, 1);
    const problem = { features: fitted.width, labels: job.train.labels, classWeights: job.classWeights };
    return new ForestLearner(fitted, problem, job.settings.trees, seededRandom(job.seed, "forest"));
  },

  async createScorer({ settings, classes, state }) {
    const reader = input.open(state, settings);
    const trees = unpackTrees(state, { trees: settings.trees, width: reader.width, classes: classes.length });
    const leanings = savedArray(state, "leanings", classes.length);
    return scorerOf(settings, reader, new Ballot(trees, reader.width, leanings), classes.length);
  },
};
