import type { ReactNode } from "react";
import { CartesianGrid, Line, LineChart, useXAxisScale, useYAxisScale, XAxis, YAxis } from "recharts";
import { AXIS, axisLabel, LINE, useTicks } from "../../common/chart";
import { type Look, Mark } from "./looks";

export interface Point {
  x: number;
  y: number;
  /** The ends of its interval. */
  range?: [number, number];
}

export interface Series {
  name: string;
  look: Look;
  points: Point[];
  /** A curve has too many points to mark each. */
  kind: "curve" | "line" | "dots";
}

export interface Axis {
  label: string;
  /** Names for the positions 0, 1, 2 and so on. A named vertical axis lays the intervals on their side. */
  names?: string[];
  log?: boolean;
  whole?: boolean;
  /** A value that it must reach. */
  from?: number;
  format?(value: number): string;
}

export interface PlotSpec {
  x: Axis;
  y: Axis;
  series: Series[];
}

const MARKS_A_CURVE = 4;
const MARGIN = { top: 10, right: 22, bottom: 0, left: 8 };
const LETTER_WIDTH = 6.5;
const WIDEST_NAMES = 150;
const WHISKER = 3;

function formatOf({ names, format }: Axis): (value: number) => string {
  return names
    ? (position) => names[Math.round(position)]
    : (format ?? ((value) => String(Number(value.toPrecision(3)))));
}

function useScale(axis: Axis, values: number[]): object {
  const all = [...values, axis.from].filter(Number.isFinite) as number[];
  const [low, high] = all.length > 0 ? [Math.min(...all), Math.max(...all)] : [1, 1];
  const even = useTicks(low, high, axis.whole ? 1 : 0.001);
  // A mark on the edge is not cut in half.
  const shared = { ...AXIS, allowDataOverflow: false, type: "number", tickFormatter: formatOf(axis) };
  if (axis.names) return { ...shared, ticks: [...axis.names.keys()], domain: [-0.5, axis.names.length - 0.5] };
  if (!axis.log) {
    const digits = Math.max(...even.ticks.map((tick) => String(tick).split(".")[1]?.length ?? 0));
    return { ...shared, ...even, tickFormatter: axis.format ?? ((tick: number) => tick.toFixed(digits)) };
  }
  const first = Math.floor(Math.log10(low));
  const ticks = Array.from({ length: Math.floor(Math.log10(high)) + 2 - first }, (_, i) => Number(`1e${first + i}`));
  return { ...shared, scale: "log", ticks, domain: [ticks[0], ticks.at(-1)] };
}

export function Plot({ title, x, y, series }: PlotSpec & { title: string }): ReactNode {
  const along = y.names ? "x" : "y";
  const points = series.flatMap((each) => each.points);
  const values = (key: "x" | "y"): number[] =>
    points.flatMap((point) => [point[key], ...((key === along && point.range) || [])]);
  return (
    <LineChart
      responsive
      width="100%"
      height="100%"
      margin={MARGIN}
      accessibilityLayer={false}
      role="img"
      aria-label={title}
    >
      <XAxis
        {...useScale(x, values("x"))}
        dataKey="x"
        height={44}
        interval="equidistantPreserveStart"
        label={axisLabel(x.label)}
      />
      <YAxis
        {...useScale(y, values("y"))}
        axisLine={false}
        reversed={along === "x"}
        width={
          y.names ? Math.min(WIDEST_NAMES, 20 + LETTER_WIDTH * Math.max(...y.names.map((name) => name.length))) : 62
        }
        label={{
          value: y.label,
          angle: -90,
          position: "insideLeft",
          textAnchor: "middle",
          fill: "var(--muted)",
          offset: 0,
        }}
      />
      <CartesianGrid stroke="var(--line)" vertical={false} syncWithTicks />
      {series.map(({ name, look, points, kind }, order) => {
        const every = kind === "curve" ? Math.ceil(points.length / MARKS_A_CURVE) : 1;
        return (
          <Line
            {...LINE}
            key={name}
            data={points}
            dataKey="y"
            activeDot={false}
            stroke={look.colour}
            strokeWidth={kind === "dots" ? 0 : 1.75}
            strokeDasharray={look.dash}
            dot={({ index, payload }) =>
              // Each curve's marks start at another point, so that close curves do not hide each other's.
              (index + 3 * order + 1) % every === 0 && (
                <g key={index}>
                  <title>{`${name}: ${formatOf(x)(payload.x)}, ${formatOf(y)(payload.y)}`}</title>
                  <MarkedPoint look={look} point={payload} along={along} />
                </g>
              )
            }
          />
        );
      })}
    </LineChart>
  );
}

/** Recharts' own error bars go wrong on their side in a line chart. */
function MarkedPoint({ look, point, along }: { look: Look; point: Point; along: "x" | "y" }): ReactNode {
  const scales = { x: useXAxisScale(), y: useYAxisScale() };
  const [x = 0, y = 0] = [scales.x?.(point.x), scales.y?.(point.y)];
  const ends = point.range?.map((end) => scales[along]?.(end));
  const whisker = (end?: number): string =>
    along === "x" ? `M${end} ${y - WHISKER}v${2 * WHISKER}` : `M${x - WHISKER} ${end}h${2 * WHISKER}`;
  const bar = ends && (along === "x" ? `M${ends[0]} ${y}H${ends[1]}` : `M${x} ${ends[0]}V${ends[1]}`);
  return (
    <>
      {ends && <path d={bar + ends.map(whisker).join("")} stroke={look.colour} strokeWidth={1.25} />}
      <Mark look={look} x={x} y={y} />
    </>
  );
}
