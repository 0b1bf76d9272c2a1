export interface DriftCheck {
  name: string;
  /** The figure on the model's test rows, and on the batch. Null where there is none. */
  before: string | null;
  now: string | null;
  status: "same" | "changed" | "unknown";
  /** What the figures are, and what they mean here. */
  detail: string;
}

export interface Drift {
  verdict: "retrain" | "watch" | "steady" | "unknown";
  headline: string;
  advice: string;
  checks: DriftCheck[];
}
