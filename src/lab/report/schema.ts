import { z } from "zod";
import { MAX_EVENTS, MAX_GROUPS, MAX_KEYWORDS, MAX_PERIODS, MAX_SPIKES } from "../../basics/report-limits";
import { type TrendReport, UNITS } from "./types";

/** With all texts, and the groups that are counted together. */
const MAX_SERIES = MAX_GROUPS + MAX_KEYWORDS + 2;

const count = z.int().nonnegative();
const share = z.number().min(0).max(1);
const words = z.string().max(2000);
const interval = (bound: z.ZodNumber) => z.object({ value: bound, low: bound, high: bound });

const figure = z.object({
  rows: count,
  labelled: count,
  share: interval(share),
  mix: z.array(share),
  counts: z.array(count).optional(),
  thin: z.boolean(),
});
const series = z.object({ name: words, total: figure, periods: z.array(figure.nullable()).max(MAX_PERIODS) });

const spike = z.object({
  series: words.nullable(),
  period: count,
  figure,
  usual: share,
  phrases: z.array(z.object({ phrase: words, texts: count })).max(20),
  texts: z.array(words).max(20),
});

const change = z.object({
  series: words.nullable(),
  before: figure.nullable(),
  after: figure.nullable(),
  difference: interval(z.number().min(-1).max(1)).nullable(),
  clear: z.boolean(),
});

const event = z.object({
  name: words,
  date: words,
  period: count.nullable(),
  summary: words,
  changes: z.array(change).max(MAX_SERIES),
});

function holdsTogether({ classes, watched, periods, overall, groups, keywords, spikes, events }: TrendReport): boolean {
  const fits = ({ total, periods: figures }: TrendReport["overall"]): boolean =>
    figures.length === periods.length &&
    [total, ...figures].every((each) => !each || each.mix.length === classes.length);
  return (
    classes.includes(watched) &&
    [overall, ...groups, ...keywords].every(fits) &&
    [...spikes, ...events].every(({ period }) => period === null || period < periods.length)
  );
}

/** For a report from a stranger: whatever passes can be drawn. */
export const trendReportSchema: z.ZodType<TrendReport> = z
  .object({
    source: words,
    classes: z.array(words).max(256),
    watched: words,
    method: z.enum(["corrected", "uncorrected"]),
    warning: words.nullable(),
    findings: z.array(words).max(50),
    notes: z.array(words).max(50),
    overall: series,
    unit: z.enum(UNITS).nullable(),
    periods: z.array(z.object({ start: words, label: words, shortLabel: words })).max(MAX_PERIODS),
    groupColumn: words.nullable(),
    groups: z.array(series).max(MAX_SERIES),
    keywords: z.array(series).max(MAX_SERIES),
    spikes: z.array(spike).max(MAX_SPIKES),
    events: z.array(event).max(MAX_EVENTS),
    captions: z.object({ time: words, groups: words, keywords: words, spikes: words }),
  })
  .refine(holdsTogether);

/** The report with none of the user's texts or phrases. The names of the file, its groups, keywords and events stay. */
export function withoutTexts(report: TrendReport): TrendReport {
  return { ...report, spikes: report.spikes.map((each) => ({ ...each, phrases: [], texts: [] })) };
}
