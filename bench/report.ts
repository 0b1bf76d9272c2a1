export interface Target {
  must: number;
  goal?: number;
  /** Less is better. */
  atMost?: boolean;
}

/** One row of the scoreboard. */
export interface Line {
  work: string;
  /** By where the lab ran. */
  figures: Record<string, number>;
  unit: string;
  /** The true figures lie on this side of the ones given. */
  bound?: ">" | "<";
  target?: Target;
}

export type Row = Record<string, string | number | undefined>;

export interface Findings {
  lines: Line[];
  /** The measurements behind the lines. */
  details?: Row[];
  notes: string[];
}

export interface KernelFindings extends Findings {
  /** The costliest GPU kernels. */
  kernels?: Row[];
}

export type Verdict = "goal" | "reached" | "SHORT" | "unproven";

/** Judges a line by its worst figure. A bound that misses the target shows nothing. */
export function verdictOf({ figures, target, bound }: Line): Verdict | undefined {
  if (!target) return undefined;
  const values = Object.values(figures);
  const meets = (limit: number): boolean => values.every((value) => (target.atMost ? value <= limit : value >= limit));
  if (values.length === 0) return "unproven";
  if (!meets(target.must)) return bound ? "unproven" : "SHORT";
  return target.goal !== undefined && meets(target.goal) ? "goal" : "reached";
}

export function formatNumber(value: number): string {
  return value.toLocaleString(
    "en",
    Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );
}

function markdownTable(rows: Row[]): string {
  const keys = [...new Set(rows.flatMap(Object.keys))].filter((key) => rows.some((row) => row[key] !== undefined));
  const cell = (value: Row[string]): string => (typeof value === "number" ? formatNumber(value) : (value ?? "–"));
  return [keys, keys.map(() => "---"), ...rows.map((row) => keys.map((key) => cell(row[key])))]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}

export function scoreboard(lines: Line[]): string {
  const places = [...new Set(lines.flatMap(({ figures }) => Object.keys(figures)))];
  return markdownTable(
    lines.map((line) => {
      const { work, figures, unit, bound, target } = line;
      const show = (value?: number, sign?: string): string | undefined =>
        value === undefined ? undefined : `${sign ? `${sign} ` : ""}${formatNumber(value)}${unit}`;
      const sign = target?.atMost ? "≤" : undefined;
      return {
        work,
        ...Object.fromEntries(places.map((place) => [place, show(figures[place], bound)])),
        "must reach": show(target?.must, sign),
        goal: show(target?.goal, sign),
        verdict: verdictOf(line),
      };
    }),
  );
}

export function formatFindings({ lines, details = [], kernels = [], notes }: KernelFindings): string {
  const tables = [details, kernels].filter((rows) => rows.length > 0).map(markdownTable);
  return [lines.length > 0 && scoreboard(lines), ...tables, ...notes].filter(Boolean).join("\n\n");
}
