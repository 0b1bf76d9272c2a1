import { seededRandom } from "../../data/random";
import type { TextSettings } from "../../text/settings";
import type { Architecture, Diagram, LearningJob, LoopSettings } from "../architecture";
import { type RowInput, withShuffledRows } from "./input";
import { LinearLearner } from "./learner";
import { planeCount } from "./planes";
import { scorerOf } from "./row-model";
import type { Rows } from "./rows";
import type { Problem, Solver } from "./solver";
import { savedPlanes } from "./state";
import { linearModel } from "./vote";

/** One linear model: its block in the diagram, and how it is solved. */
export interface Voter<Settings> {
  block(settings: Settings): Diagram[number][number];
  solver(problem: Problem, job: LearningJob<Settings>, rows: Rows): Solver | Promise<Solver>;
}

interface LinearDefinition<Settings extends LoopSettings>
  extends Pick<Architecture<Settings>, "id" | "name" | "summary" | "settings"> {
  input: RowInput<NoInfer<Settings>>;
  /** With more than one, the model is the mean of their probabilities. */
  voters: Voter<NoInfer<Settings>>[];
}

export function defineLinear<Settings extends LoopSettings & TextSettings>({
  input,
  voters,
  ...card
}: LinearDefinition<Settings>): Architecture<Settings> {
  return {
    ...card,
    usesEngine: false,
    diagram: (settings) => [
      [{ title: "Tokens", detail: "the whole text" }],
      ...input.stages(settings),
      voters.map((voter) => voter.block(settings)),
      [{ title: voters.length > 1 ? "Mean of probabilities" : "Softmax", detail: "calibrated on validation rows" }],
    ],

    async createLearner(given) {
      const random = seededRandom(given.seed, "shuffle");
      const job = withShuffledRows(given, random);
      const { classWeights } = job;
      const fitted = await input.fit(job, voters.length * planeCount(classWeights.length));
      const problem = { features: fitted.width, labels: job.train.labels, classWeights };
      const solvers = await Promise.all(voters.map((voter) => voter.solver(problem, job, fitted.train)));
      return new LinearLearner(fitted, problem, solvers, random);
    },

    async createScorer({ settings, classes, state }) {
      const reader = input.open(state, settings);
      const planes = voters.map((_, voter) => savedPlanes(state, voter, reader.width, classes.length));
      return scorerOf(settings, reader, linearModel(planes, classes.length), classes.length);
    },
  };
}
