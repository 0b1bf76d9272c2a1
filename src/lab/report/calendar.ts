import { MAX_PERIODS } from "../../basics/report-limits";
import { DAY, parseLocalDate } from "../../data/dates";
import { DATE_ORDERS, type DateOrder } from "../../data/read-options";
import { THIN_BELOW } from "./shares";
import { type Period, UNITS, type Unit } from "./types";

// Times here are the clock as written, held as if it were UTC, so that no zone moves a text to another day.

export const HOUR = 3_600_000;
const MONTHS_IN = { month: 1, quarter: 3, year: 12 };
/** More periods than this are hard to read, and fewer than the least show no trend. */
const MOST_CHOSEN = 100;
const LEAST_CHOSEN = 4;

export interface Dates {
  /** Null if no date depends on it, or if it cannot be told. */
  order: DateOrder | null;
  /** True if the dates read as well day first as month first. */
  ambiguous: boolean;
  /** Texts by the start of their hour, in order, without dates that lie far from all the others. */
  hours: [time: number, texts: number][];
}

/** Reads a column both ways, since the one date that settles the order may be its last. */
export class DateCensus {
  private readonly hours = DATE_ORDERS.map(() => new Map<number, number>());
  private readonly only = [0, 0];
  private differing = 0;

  add(cell: string): void {
    const either = parseLocalDate(cell, null);
    const times = DATE_ORDERS.map((order) => (Number.isNaN(either) ? parseLocalDate(cell, order) : either));
    times.forEach((time, way) => {
      if (Number.isNaN(time)) return;
      const hour = startOf(time, "hour");
      this.hours[way].set(hour, (this.hours[way].get(hour) ?? 0) + 1);
      if (Number.isNaN(times[1 - way])) this.only[way]++;
    });
    if (Math.abs(times[0] - times[1]) > 0) this.differing++;
  }

  dates(given: DateOrder | null): Dates {
    const [fewer, more] = this.only.toSorted((a, b) => a - b);
    const ambiguous = this.differing > 0 && fewer >= more / 10;
    if (ambiguous && !given) return { order: null, ambiguous, hours: [] };
    const order = given ?? DATE_ORDERS[this.only.indexOf(more)];
    const hours = [...this.hours[DATE_ORDERS.indexOf(order)]].sort((a, b) => a[0] - b[0]);
    return { order: more + this.differing > 0 ? order : null, ambiguous, hours: withoutStrays(hours) };
  }
}

/** One mistyped year would squeeze all the others into a single period. */
function withoutStrays(hours: Dates["hours"]): Dates["hours"] {
  const total = hours.reduce((sum, [, texts]) => sum + texts, 0);
  const quantile = (share: number): number => {
    let seen = 0;
    return hours.find(([, texts]) => {
      seen += texts;
      return seen >= share * total;
    })?.[0] as number;
  };
  const [early, late] = [quantile(0.01), quantile(0.99)];
  const reach = Math.max(3 * (late - early), 60 * DAY);
  return hours.filter(([time]) => time >= early - reach && time <= late + reach);
}

/** Weeks start on Monday. With `later`, it is the start of the period that many on. */
export function startOf(time: number, unit: Unit, later = 0): number {
  if (unit === "hour") return (Math.floor(time / HOUR) + later) * HOUR;
  if (unit === "day") return (Math.floor(time / DAY) + later) * DAY;
  const date = new Date(time);
  if (unit === "week") return startOf(time, "day", 7 * later - ((date.getUTCDay() + 6) % 7));
  return Date.UTC(date.getUTCFullYear(), (Math.floor(date.getUTCMonth() / MONTHS_IN[unit]) + later) * MONTHS_IN[unit]);
}

/** The starts of the periods that cover the dates, and of the one after; null for more than can be shown. */
export function edgesOf({ hours }: Dates, unit: Unit): number[] | null {
  if (hours.length === 0) return null;
  const edges = [startOf(hours[0][0], unit)];
  while (edges[edges.length - 1] <= hours[hours.length - 1][0]) {
    if (edges.push(startOf(edges[0], unit, edges.length)) > MAX_PERIODS + 1) return null;
  }
  return edges;
}

export function possibleUnits(dates: Dates): Unit[] {
  const hasClock = dates.hours.some(([time]) => time % DAY !== 0);
  return UNITS.filter((unit) => (unit !== "hour" || hasClock) && edgesOf(dates, unit));
}

/** The finest unit at which most periods have enough texts, as long as that leaves a trend to see. */
export function chooseUnit(dates: Dates): Unit | null {
  const options = possibleUnits(dates).map((unit) => {
    const volumes = new Map<number, number>();
    for (const [time, texts] of dates.hours) {
      const start = startOf(time, unit);
      volumes.set(start, (volumes.get(start) ?? 0) + texts);
    }
    const periods = (edgesOf(dates, unit) as number[]).length - 1;
    return {
      unit,
      periods,
      isSolid: [...volumes.values()].filter((texts) => texts >= THIN_BELOW).length >= periods / 2,
    };
  });
  const readable = options.filter(({ periods }) => periods <= MOST_CHOSEN);
  const telling = readable.filter(({ periods }) => periods >= LEAST_CHOSEN);
  return (telling.find(({ isSolid }) => isSolid) ?? telling.at(-1) ?? readable[0] ?? options.at(-1))?.unit ?? null;
}

const MONTH_NAME = new Intl.DateTimeFormat("en-US", { month: "short", timeZone: "UTC" });

export function periodAt(time: number, unit: Unit): Period {
  const date = new Date(time);
  const iso = date.toISOString();
  const [year, month, clock] = [iso.slice(0, 4), MONTH_NAME.format(date), iso.slice(11, 16)];
  const day = `${date.getUTCDate()} ${month}`;
  const quarter = `Q${date.getUTCMonth() / 3 + 1} ${year}`;
  const [label, shortLabel] = {
    hour: [`${day} ${year}, ${clock}`, clock === "00:00" ? day : clock],
    day: [`${day} ${year}`, day],
    week: [`Week of ${day} ${year}`, day],
    month: [`${month} ${year}`, `${month} ’${year.slice(2)}`],
    quarter: [quarter, quarter],
    year: [year, year],
  }[unit];
  return { start: iso.slice(0, unit === "hour" ? 16 : 10), label, shortLabel };
}

/** "17 Feb to 21 Feb 2015", for a stretch that ends just before `to`. */
export function stretchInWords(from: number, to: number): string {
  const unit = from % DAY === 0 && to % DAY === 0 ? "day" : "hour";
  const [first, last] = [from, unit === "day" ? to - DAY : to].map((time) => periodAt(time, unit).label);
  if (first === last) return first;
  return `${unit === "day" ? first.replace(last.slice(-5), "") : first} to ${last}`;
}
