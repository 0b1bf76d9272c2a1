import { listOf, percent } from "../../basics/format";
import { getQuotedChange, isMixRelevant } from "../../basics/share-change";
import { countOf } from "../../data/wording";
import { sum } from "../../evaluate/metrics";
import { stretchInWords } from "./calendar";
import { isClear, type Stretch } from "./changes";
import type { Counts } from "./counts";
import { type Estimator, THIN_BELOW } from "./shares";
import type { Change, Series, TrendReport } from "./types";
import { points, withRange } from "./wording";

/** A series with the counts behind its total. */
export interface Ranked {
  series: Series;
  counts: Counts;
}

export function overallFinding({ total }: Series, watched: string): string {
  if (total.rows === 0) return "The model could judge none of these texts.";
  const { value, low, high } = total.share;
  const range = total.labelled < total.rows ? ` (very likely ${percent(low)} to ${percent(high)})` : "";
  const doubt = total.thin ? ", but that is too few texts to go by" : range;
  return `${percent(value)} of ${countOf(total.rows, "text")} ${total.rows === 1 ? "is" : "are"} ${watched}${doubt}.`;
}

/** The highest and the lowest are picked from all pairs, and their gap is judged as strictly as that calls for. */
export function rankingFinding(estimator: Estimator, all: Ranked[], watched: string): string {
  const ranked = all.filter(({ series }) => !series.total.thin);
  if (ranked.length === 0) return `None has the ${THIN_BELOW} texts that it takes to judge.`;
  const shown = ({ series }: Ranked): string => `${series.name} (${percent(series.total.share.value)})`;
  const [top, bottom] = [ranked[0], ranked[ranked.length - 1]];
  if (ranked.length === 1)
    return `${top.series.name}: ${withRange(top.series.total.share)} of its texts are ${watched}.`;
  const pairCount = (ranked.length * (ranked.length - 1)) / 2;
  const differ = (a: Ranked, b: Ranked): boolean => isClear(estimator.compareSubsets(a.counts, b.counts), pairCount);
  if (!differ(top, bottom)) {
    return `The ${watched} share runs from ${shown(bottom)} to ${shown(top)}, a gap that could be luck.`;
  }
  const tied = ranked.slice(1, -1).filter((other) => !differ(top, other));
  const rivals = tied.length > 2 ? `${tied.length} others` : listOf(tied.map(shown));
  const caveat = tied.length > 0 ? ` The top place is too close to call against ${rivals}.` : "";
  return `${shown(top)} has the highest ${watched} share, and ${shown(bottom)} the lowest.${caveat}`;
}

const MOST_NAMED = 3;

/** What happened between two stretches of time. It says so when only the mix of groups moved. */
export function changeFinding(
  changes: Change[],
  { from, at, to }: Stretch,
  watched: string,
  groupColumn: string | null,
): string {
  const [{ before, after, difference, clear }, ...parts] = changes;
  if (!before || !after || !difference) return "There are too few comparable texts on one side to judge.";
  const opening = `The ${watched} share was ${percent(before.share.value)} (${stretchInWords(from, at)}) and then ${percent(after.share.value)} (${stretchInWords(at, to)})`;
  const mixMatters = isMixRelevant(changes[0]);
  const size = `${difference.value > 0 ? "rise" : "fall"} of ${points(getQuotedChange(changes[0]))}`;
  const seemsClear = after.share.low > before.share.high || after.share.high < before.share.low;
  let verdict = clear ? `: a clear ${size}.` : ": no clear change.";
  if (mixMatters && clear) verdict = `. With the ${groupColumn} mix held fixed, that is a clear ${size}.`;
  else if (groupColumn !== null && seemsClear && !clear) {
    verdict = `, but the ${groupColumn} mix changed: with that held fixed, there is no clear change.`;
  }
  const movers = parts
    .filter((part) => part.clear)
    .map((part) => ({ series: part.series, value: getQuotedChange(part) }))
    .sort((a, b) => Math.abs(b.value) - Math.abs(a.value))
    .slice(0, MOST_NAMED)
    .map(({ series, value }) => `${value > 0 ? "rose" : "fell"} ${points(value)} for ${series}`);
  return `${opening}${verdict}${movers.length > 0 ? ` It ${listOf(movers)}.` : ""}`;
}

type Timed = Pick<TrendReport, "overall" | "groups" | "periods" | "unit" | "spikes">;

export function spikeFinding({ spikes, periods, unit }: Timed, tested: number, watched: string): string {
  if (tested === 0) return `There are too few ${unit}s with enough texts to look for spikes.`;
  if (spikes.length === 0) return `No ${unit} has a spike in the ${watched} share beyond ordinary ups and downs.`;
  const named = spikes.slice(0, MOST_NAMED).map(({ series, period, figure, usual }) => {
    const shares = `${percent(figure.share.value)} against a usual ${percent(usual)}`;
    return `${series ?? "all texts"}, ${periods[period].label} (${shares})`;
  });
  const more = spikes.length > named.length ? `; and ${spikes.length - named.length} more` : "";
  return `The ${watched} share spiked for ${named.join("; for ")}${more}.`;
}

export function volumeFinding({ overall, periods, unit }: Timed): string {
  const volumes = overall.periods.map((figure) => figure?.rows ?? 0);
  const most = Math.max(...volumes);
  return `${periods[volumes.indexOf(most)].label} was the busiest ${unit}, with ${countOf(most, "text")}.`;
}

/** A group that is all but missing from the start of the file was more likely not collected than not talked about. */
export function lateStarters({ overall, groups, periods }: Timed): string[] {
  const rowsBefore = ({ periods: figures }: Series, end: number): number =>
    sum(figures.slice(0, end).map((each) => each?.rows ?? 0));
  return groups
    .flatMap((group) => {
      const start = group.periods.findIndex((figure) => figure && !figure.thin);
      const earlier = rowsBefore(group, start);
      const expected = (rowsBefore(overall, start) * group.total.rows) / overall.total.rows;
      if (start < 1 || earlier >= THIN_BELOW || expected < 10 * THIN_BELOW) return [];
      return [
        `${group.name} has only ${countOf(earlier, "text")} before ${periods[start].label.replace("Week", "the week")}, so nothing can be said of it until then.`,
      ];
    })
    .slice(0, MOST_NAMED);
}
