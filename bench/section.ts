import type { Corpus } from "./corpus";
import type { Findings } from "./report";
import type { Python } from "./sides/python";
import type { Stage } from "./sides/stage";

export interface Budget {
  rounds: number;
  /** How long one side works in one round. */
  seconds: number;
  /** The share of their full size at which large files are made. */
  scale: number;
  /** Also wait for what takes minutes. */
  exhaustive: boolean;
}

export interface Bench {
  stage: Stage;
  budget: Budget;
  short: Corpus;
  long?: Corpus;
  python?: Python;
}

export interface Section {
  title: string;
  run(bench: Bench): Promise<Findings>;
}

export const SEQUENCE_MODELS = ["lstm", "bilstm", "hybrid"];

export function corporaOf({ short, long }: Bench): Corpus[] {
  return long ? [short, long] : [short];
}

/** Jobs that take seconds each get fewer rounds than training steps do. */
export function slowRounds({ rounds }: Budget): number {
  return Math.ceil(rounds / 2);
}
