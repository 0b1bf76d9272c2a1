import { type Dataset, ROLES, type Split } from "../../data/dataset";
import { foldsInSteps, innerSplitInSteps, shareOfTraining } from "../../data/folds";
import { splitInSteps } from "../../data/split";
import type { Steps } from "../../data/steps";
import { mean } from "../../evaluate/gaps";
import type { ComparisonPlan, Repeats, Row } from "./types";

export interface Trial {
  seed: number;
  split: Split;
}

/** The seeds and splits of a comparison, which all its rows share. */
export interface Trials {
  /** One a repeat. */
  of(row: Row): Trial[];
  /** Test rows over the rest; null where every repeat has the same test rows. */
  testToTrain: number | null;
}

export function repeatsOf(plan: ComparisonPlan): Repeats {
  return plan.kind === "sweep" ? { over: "seeds", count: 1 } : plan.repeats;
}

export function* trialsInSteps(dataset: Dataset, plan: ComparisonPlan): Steps<Trials> {
  const { seed, testShare } = plan;
  const { over, count } = repeatsOf(plan);
  const splits = over === "folds" ? yield* foldsInSteps(dataset, count, seed) : [];
  while (splits.length < count) splits.push(yield* splitInSteps(dataset, { seed: seed + splits.length, testShare }));
  const trials = splits.map((split, repeat) => ({ split, seed: seed + repeat }));
  const forChoosing =
    plan.kind === "sweep" ? [{ seed, split: yield* innerSplitInSteps(dataset, splits[0], seed) }] : [];
  const testRows = mean(splits.map(({ test }) => test.length));
  return {
    of({ scoredOn, share }) {
      if (scoredOn === "validation") return forChoosing;
      if (share === undefined) return trials;
      return trials.map((trial) => ({ ...trial, split: shareOfTraining(dataset, trial.split, share, trial.seed) }));
    },
    testToTrain: dataset.roles.includes(ROLES.indexOf("test")) ? null : testRows / (dataset.texts.length - testRows),
  };
}
