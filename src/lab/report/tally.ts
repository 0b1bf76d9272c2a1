import { DAY, parseLocalDate } from "../../data/dates";
import { NO_LABEL } from "../../data/labels";
import { distinctNames } from "../../data/rows";
import type { Breathe } from "../../data/steps";
import type { Confusion } from "../../evaluate/metrics";
import { type Batch, type BatchRow, visitRows } from "./batch";
import { DateCensus, type Dates, HOUR, possibleUnits } from "./calendar";
import { droppedLabels, labelReader, type ReportChoices } from "./choices";
import { Counts } from "./counts";
import { createDuplicateFilter } from "./duplicates";
import { EchoCheck } from "./echo-check";
import { GroupCensus, groupKey, readKeywords } from "./groups";
import { lacksLabel, NEW_TEXT } from "./known-texts";
import { LabelCensus, type LabelMatching } from "./label-matching";

/** Counts by the start of their hour or day, or under NaN without a date. */
export type Timeline = Map<number, Counts>;

/** One series of a report. Its timelines keep the groups apart, so that their mix can be held fixed. */
export interface Track {
  name: string;
  kind: "all" | "group" | "rest" | "keyword";
  timelines: Timeline[];
  has(row: PlacedRow): boolean;
}

export interface PlacedRow {
  text: string;
  /** NaN without a date. */
  time: number;
  group: number;
  /** From the file, or `NO_LABEL`. */
  label: number;
  /** True for a label that the user left out of training: it has its share, and is neither drift nor news to learn. */
  isDropped: boolean;
}

/** A batch, summed. Its size depends on the span of the dates and the duplicate groups, not on the other rows. */
export interface Tally {
  dates: Dates;
  /** All texts first. */
  tracks: Track[];
  place(row: BatchRow): PlacedRow;
  rows: Record<"labelled" | "predicted" | "unjudged" | "undated" | "newLabelled", number>;
  /** Labelled texts that the model's data lacks, one a duplicate group. The last row is for labels that it does not know. */
  confusion: Confusion;
  labelMatching: LabelMatching;
  /** True if the label column repeats the model's predictions. Like a pending one, it then gives no row a label. */
  labelsAreEchoes: boolean;
}

export type TallyChoices = Omit<ReportChoices, "unit" | "watched" | "events">;

export async function tallyBatch(batch: Batch, choices: TallyChoices, breathe: Breathe): Promise<Tally> {
  const classes = batch.classes.length;
  const keywords = readKeywords(choices.keywords);
  const [labelOf, dateOf, groupOf] = [choices.labelColumn, choices.dateColumn, choices.groupColumn].map((name) => {
    const column = name === null ? -1 : batch.table.columns.indexOf(name);
    return (cells: string[]) => cells[column] ?? "";
  });

  const dateCensus = new DateCensus();
  const groupCensus = new GroupCensus();
  const labelCensus = new LabelCensus();
  const echoCheck = new EchoCheck(batch);
  const readLabel = labelReader(batch.classes, choices.labels);
  if ([choices.labelColumn, choices.dateColumn, choices.groupColumn].some((name) => name !== null)) {
    await visitRows(batch, breathe, (row) => {
      dateCensus.add(dateOf(row.cells));
      groupCensus.add(groupOf(row.cells));
      labelCensus.add(labelOf(row.cells));
      echoCheck.add(row, readLabel(labelOf(row.cells)));
    });
  }
  const labelMatching = labelCensus.matchClasses(batch.classes, choices.labels);
  const labelsAreEchoes = !labelMatching.isPending && echoCheck.isEcho();
  const hasLabels = !labelMatching.isPending && !labelsAreEchoes;
  const dates = dateCensus.dates(choices.dateOrder);
  const groups = groupCensus.largest();
  const groupPlaces = new Map(groups.map(({ key }, group) => [key, group]));
  const isDropped = droppedLabels(choices.labels);
  const step = possibleUnits(dates).includes("hour") ? HOUR : DAY;

  function place({ cells, text }: BatchRow): PlacedRow {
    // Without an order, either there is no timeline or the dates read the same both ways, as 05/05/2024 does.
    const time = parseLocalDate(dateOf(cells), dates.order ?? "day-first");
    const isInRange =
      dates.hours.length > 0 && time >= dates.hours[0][0] && time < dates.hours[dates.hours.length - 1][0] + HOUR;
    return {
      text,
      time: isInRange ? Math.floor(time / step) * step : Number.NaN,
      group: groupPlaces.get(groupKey(groupOf(cells))) ?? groups.length,
      label: hasLabels ? readLabel(labelOf(cells)) : NO_LABEL,
      isDropped: isDropped(labelOf(cells)),
    };
  }

  const byGroup = (): Timeline[] => Array.from({ length: groups.length + 1 }, () => new Map());
  const all: Track = { name: "All texts", kind: "all", timelines: byGroup(), has: () => true };
  const mentions = keywords.map(
    ({ name, pattern }): Track => ({
      name,
      kind: "keyword",
      timelines: byGroup(),
      has: ({ text }) => pattern.test(text),
    }),
  );
  const isFirstOfGroup = createDuplicateFilter();
  const rows = { labelled: 0, predicted: 0, unjudged: 0, undated: 0, newLabelled: 0 };
  const confusion = Array.from({ length: classes + 1 }, () => new Array<number>(classes + 1).fill(0));

  await visitRows(batch, breathe, (row) => {
    const placed = place(row);
    const picked = row.predicted;
    const { label } = placed;
    if (label !== NO_LABEL) {
      rows.labelled++;
      if (!placed.isDropped && row.known === NEW_TEXT && isFirstOfGroup(row.duplicateId)) confusion[label][picked]++;
      if (isNewToLearn(row, placed)) rows.newLabelled++;
    } else if (row.judged) rows.predicted++;
    else {
      rows.unjudged++;
      return;
    }
    if (Number.isNaN(placed.time)) rows.undated++;
    for (const track of [all, ...mentions]) {
      if (!track.has(placed)) continue;
      const timeline = track.timelines[placed.group];
      const counts = timeline.get(placed.time) ?? new Counts(classes);
      timeline.set(placed.time, counts);
      if (label === NO_LABEL) counts.addRow("predicted", picked, row.duplicateId);
      else counts.addRow("labelled", label, row.duplicateId);
    }
  });

  const members = all.timelines.map(
    (timeline, group): Track => ({
      name: groups[group]?.name ?? "Others or none",
      kind: group < groups.length ? "group" : "rest",
      timelines: [timeline],
      has: (row) => row.group === group,
    }),
  );
  const tracks = [all, ...members.filter(({ timelines }) => groups.length > 0 && timelines[0].size > 0), ...mentions];
  const names = distinctNames(tracks.map(({ name }) => name));
  return {
    dates,
    tracks: tracks.map((track, i) => ({ ...track, name: names[i] })),
    place,
    rows,
    confusion,
    labelMatching,
    labelsAreEchoes,
  };
}

export function isNewToLearn({ known }: BatchRow, { label, isDropped }: PlacedRow): boolean {
  return label !== NO_LABEL && !isDropped && lacksLabel(known);
}

/** A track's counts between two moments, group by group. */
export function countsBetween({ timelines }: Track, classes: number, from: number, to: number): Counts[] {
  return timelines.map((timeline) => {
    const total = new Counts(classes);
    for (const [time, counts] of timeline) if (time >= from && time < to) total.add(counts);
    return total;
  });
}

/** A track's counts as [period][group]. */
export function countsByPeriod({ timelines }: Track, classes: number, edges: number[]): Counts[][] {
  const grid = edges.slice(1).map(() => timelines.map(() => new Counts(classes)));
  timelines.forEach((timeline, group) => {
    for (const [time, counts] of timeline) grid[edges.findLastIndex((edge) => edge <= time)]?.[group].add(counts);
  });
  return grid;
}
