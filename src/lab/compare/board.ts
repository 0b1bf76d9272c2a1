import { type Gap, mean, testGap } from "../../evaluate/gaps";
import { conclusionOf } from "./conclusions";
import { notesOn } from "./notes";
import { byMetric, type Outcome, resultOf } from "./outcome";
import { plannedRows } from "./rows";
import type { Comparison, ComparisonPlan, Row } from "./types";
import { describeGap } from "./wording";

const macroF1Of = (row: Row): number => row.result?.scores.macroF1.value ?? -1;

/** A tie keeps the plan's order. */
const bestFirst = (rows: Row[]): Row[] => [...rows].sort((a, b) => macroF1Of(b) - macroF1Of(a));

/** The rows of one comparison as they finish, and what they say when set side by side. */
export class Board {
  readonly rows: Row[];
  /** See `Trials`. */
  testToTrain: number | null = null;
  private readonly outcomes = new Map<number, Outcome[]>();
  private readonly gaps = new Map<string, Gap>();

  constructor(
    readonly plan: ComparisonPlan,
    private readonly unseenClasses: string[],
  ) {
    this.rows = plannedRows(plan);
  }

  record(row: Row, outcomes: Outcome[]): void {
    this.outcomes.set(row.id, outcomes);
    row.result = resultOf(outcomes);
    row.status = "done";
  }

  /** The finished row that the others are measured against. */
  reference(): Row | undefined {
    const { kind } = this.plan;
    const rows = this.contenders();
    const row = kind === "ablation" ? rows[0] : kind === "learning-curve" ? rows.at(-1) : bestFirst(rows)[0];
    return row?.result && row;
  }

  /** A copy, which later rows leave alone. `breathe` comes between the paired tests. */
  async view(status: Comparison["status"], breathe: () => Promise<void>): Promise<Comparison> {
    const { plan } = this;
    const reference = this.reference();
    const rows = this.rows.map((row) => ({ ...row }));
    for (const row of this.rivals()) {
      if (!reference || row === reference || !row.result) continue;
      const gap = this.gap(row, reference);
      rows[row.id].gap = { ...gap, ...describeGap(gap, row.label, reference.label) };
      await breathe();
    }
    const standing = {
      plan,
      status,
      rows: plan.kind === "leaderboard" ? bestFirst(rows) : rows,
      reference: reference?.id ?? null,
      majority: this.majority(),
    };
    return {
      ...standing,
      conclusion: conclusionOf(standing),
      notes: notesOn(standing, this.testToTrain === null, this.unseenClasses),
    };
  }

  private contenders(): Row[] {
    const { plan } = this;
    if (plan.kind !== "sweep") return this.rows;
    // The model's own value comes first, so that a tie does not move it.
    const isOwn = ({ change }: Row): number => Number(change?.value === plan.entry.settings[plan.setting]);
    return this.rows.slice(0, -1).sort((a, b) => isOwn(b) - isOwn(a));
  }

  /** A learning curve asks one question: did the last doubling of the rows help? */
  private rivals(): Row[] {
    if (this.plan.kind !== "learning-curve") return this.contenders();
    return [this.rows.filter(({ share = 1 }) => share <= 0.5).at(-1) ?? this.rows[0]];
  }

  /** Counts the planned rows, so that no verdict turns on when it is read. */
  private comparisons(): number {
    const rows = this.rivals().length;
    // A leader is picked by the very scores that are tested, so any pair might have been the one compared.
    return Math.max(1, this.plan.kind === "ablation" ? rows - 1 : (rows * (rows - 1)) / 2);
  }

  private gap(row: Row, reference: Row): Gap {
    const key = `${row.id} ${reference.id}`;
    const [ours, theirs] = [row, reference].map(({ id }) => this.outcomes.get(id) ?? []);
    const gap =
      this.gaps.get(key) ??
      testGap(
        ours.map(({ truth, answers, groups }, repeat) => ({
          truth,
          groups,
          ours: answers,
          theirs: theirs[repeat].answers,
        })),
        {
          classes: ours[0].report.evaluation.classes.length,
          comparisons: this.comparisons(),
          seed: this.plan.seed,
          testToTrain: this.testToTrain,
        },
      );
    this.gaps.set(key, gap);
    return gap;
  }

  private majority(): Comparison["majority"] {
    const tested = this.rows.filter(({ scoredOn, result }) => scoredOn === "test" && result).at(-1);
    const outcomes = tested && this.outcomes.get(tested.id);
    if (!outcomes) return null;
    return {
      label: outcomes[0].report.evaluation.majority.label,
      scores: byMetric((metric) => mean(outcomes.map(({ majority }) => majority[metric]))),
    };
  }
}
