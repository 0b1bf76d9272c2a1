import { percent } from "../../basics/format";
import { MAX_SPIKES } from "../../basics/report-limits";
import type { Breathe } from "../../data/steps";
import { shorten } from "../../data/wording";
import type { Drift } from "../drift/types";
import type { Batch } from "./batch";
import { chooseUnit, edgesOf, periodAt, possibleUnits, startOf } from "./calendar";
import { compareAround, stretchesOf } from "./changes";
import type { ReportChoices } from "./choices";
import { type Counts, sumCounts } from "./counts";
import { estimateErrorRates } from "./error-rates";
import {
  changeFinding,
  lateStarters,
  overallFinding,
  type Ranked,
  rankingFinding,
  spikeFinding,
  volumeFinding,
} from "./findings";
import { findDoubt, notesOn, warningOf } from "./method";
import { Estimator, rounded } from "./shares";
import { textsBehind } from "./spike-texts";
import { findSpikes } from "./spikes";
import { countsByPeriod, type Tally, type Track } from "./tally";
import type { EventComparison, Figure, Spike, TrendReport, Unit } from "./types";
import { className } from "./wording";

/** Everything that the figures are drawn from. */
interface Sources {
  batch: Batch;
  tally: Tally;
  choices: ReportChoices;
  estimator: Estimator;
  /** The starts of the periods, and the end of the last. */
  edges: number[];
}

/** The first and the last moment that have texts, rounded out to whole hours or days. */
function spanOf({ dates: { hours } }: Tally, unit: Unit): [number, number] {
  const grain = unit === "hour" ? "hour" : "day";
  return [startOf(hours[0][0], grain), startOf(hours[hours.length - 1][0], grain, 1)];
}

function compareEvents({ tally, choices, estimator, edges }: Sources, unit: Unit): EventComparison[] {
  return stretchesOf(choices.events, spanOf(tally, unit), unit).map(({ event, stretch }) => {
    if (!stretch)
      return { ...event, period: null, summary: "The file has no texts on one side of this date.", changes: [] };
    const changes = compareAround(estimator, tally.tracks, stretch);
    const summary = changeFinding(changes, stretch, className(choices.watched), choices.groupColumn);
    return { ...event, period: edges.findLastIndex((edge) => edge <= stretch.at), summary, changes };
  });
}

/** The earlier half of the texts against the later, cut between two periods. */
function trendFinding({ tally, choices, estimator, edges }: Sources, unit: Unit, figures: (Figure | null)[]): string[] {
  if (figures.length < 2) return [];
  let seen = 0;
  const running = figures.map((figure) => {
    seen += figure?.rows ?? 0;
    return seen;
  });
  const imbalance = running.slice(0, -1).map((rows) => Math.abs(rows - seen / 2));
  const [from, to] = spanOf(tally, unit);
  const stretch = { from, at: edges[imbalance.indexOf(Math.min(...imbalance)) + 1], to };
  const changes = compareAround(estimator, tally.tracks, stretch);
  return changes[0].difference
    ? [changeFinding(changes, stretch, className(choices.watched), choices.groupColumn)]
    : [];
}

function timeCaption({ overall, periods, unit }: Pick<TrendReport, "overall" | "periods" | "unit">): string {
  const solid = overall.periods.flatMap((figure, period) =>
    figure && !figure.thin ? [{ value: figure.share.value, ...periods[period] }] : [],
  );
  if (solid.length < 2) return `Too few ${unit}s have enough texts to show a trend.`;
  solid.sort((a, b) => a.value - b.value);
  const [low, high] = [solid[0], solid[solid.length - 1]].map(({ value, label }) => `${percent(value)} (${label})`);
  return `The share ran from a low of ${low} to a high of ${high}. The bars count the texts.`;
}

async function spikesOf(
  sources: Sources,
  grids: Counts[][][],
  breathe: Breathe,
): Promise<{ spikes: Spike[]; tested: number }> {
  const { estimator, tally } = sources;
  const found = findSpikes(estimator, grids);
  const rises = found.spikes.slice(0, MAX_SPIKES);
  const behind = await textsBehind(rises, { ...sources, watched: estimator.watched }, breathe);
  const spikes = rises.map(({ track, period, rise }, i) => {
    const counts = estimator.total(grids[track][period]);
    const figure = estimator.figure(counts) as Figure;
    const usual = rounded(Math.max(0, estimator.getShare(counts) - rise));
    return { series: track === 0 ? null : tally.tracks[track].name, period, figure, usual, ...behind[i] };
  });
  return { spikes, tested: found.tested };
}

export async function buildReport(
  batch: Batch,
  choices: ReportChoices,
  tally: Tally,
  drift: Drift,
  breathe: Breathe,
): Promise<TrendReport> {
  const { dates, tracks } = tally;
  const countsOf = ({ timelines }: Track): Counts[] => timelines.flatMap((timeline) => [...timeline.values()]);
  const totals = tracks.map((track) => sumCounts(batch.classes.length, countsOf(track)));
  const watchedIndex = batch.classes.indexOf(choices.watched);
  const errors = estimateErrorRates(batch.report.evaluation, watchedIndex, totals[0].predicted);
  const doubt = findDoubt(batch, drift, errors);
  const estimator = new Estimator(totals[0], watchedIndex, errors);
  const unit = choices.unit && possibleUnits(dates).includes(choices.unit) ? choices.unit : chooseUnit(dates);
  const edges = (unit && edgesOf(dates, unit)) ?? [];
  const sources = { batch, tally, choices, estimator, edges };
  const grids = tracks.map((track) => countsByPeriod(track, estimator.classes, edges));

  const classes = totals[0].labelled[estimator.classes] > 0 ? [...batch.classes, "(other labels)"] : batch.classes;
  const nothing = { rows: 0, labelled: 0, share: { value: 0, low: 0, high: 1 }, mix: classes.map(() => 0), thin: true };
  function figureOf(counts: Counts): Figure | null {
    const figure = estimator.figure(counts);
    return (
      figure && { ...figure, mix: figure.mix.slice(0, classes.length), counts: figure.counts?.slice(0, classes.length) }
    );
  }
  const all = tracks.map(({ name }, track): Ranked => {
    const periods = grids[track].map((groups) => figureOf(estimator.total(groups)));
    return {
      series: { name, total: figureOf(totals[track]) ?? nothing, periods },
      counts: totals[track],
    };
  });
  const rank = ({ series: { total } }: Ranked): number =>
    total.rows === 0 ? -3 : total.share.value - 2 * Number(total.thin);
  const [groups, rest, keywords] = (["group", "rest", "keyword"] satisfies Track["kind"][]).map((kind) =>
    all.filter((_, track) => tracks[track].kind === kind).sort((a, b) => rank(b) - rank(a)),
  );

  const { spikes, tested } = await spikesOf(sources, grids, breathe);
  const overall = all[0].series;
  const periods = unit ? edges.slice(0, -1).map((edge) => periodAt(edge, unit)) : [];
  const timed = { overall, groups: [...groups, ...rest].map(({ series }) => series), unit, periods, spikes };
  const events = unit ? compareEvents(sources, unit) : [];
  const watched = className(choices.watched);
  const [byGroup, byKeyword] = [groups, keywords].map((each) => rankingFinding(estimator, each, watched));
  const isTelling = (each: Ranked[]): boolean => each.some(({ series }) => !series.total.thin);
  return {
    source: shorten(batch.file.name, 200),
    classes,
    watched: choices.watched,
    method: "uncorrected",
    warning: warningOf(doubt, tally, drift),
    findings: [
      overallFinding(overall, watched),
      ...(isTelling(groups) ? [byGroup] : []),
      ...(isTelling(keywords) ? [byKeyword] : []),
      ...events.map(({ name, summary }) => `${name}: ${summary}`),
      ...(unit && events.length === 0 ? trendFinding(sources, unit, overall.periods) : []),
      ...(unit ? [spikeFinding(timed, tested, watched), volumeFinding(timed), ...lateStarters(timed)] : []),
    ],
    notes: notesOn(batch, choices, tally, errors !== null),
    ...timed,
    groupColumn: choices.groupColumn,
    keywords: keywords.map(({ series }) => series),
    events,
    captions: {
      time: unit ? timeCaption(timed) : "",
      groups: byGroup,
      keywords: byKeyword,
      spikes: `Here the ${watched} share rose further above the ${unit}s around it than luck or ordinary ups and downs explain. Volume alone is never a spike.`,
    },
  };
}
