import { memo, type ReactNode, useMemo } from "react";
import { CartesianGrid, Line, Tooltip, XAxis, YAxis } from "recharts";
import type { ClassProfile, DataProfile } from "../../../lab/session";
import { AXIS, axisLabel, LayeredChart, LINE, TOOLTIP, useTicks } from "../../common/chart";
import { count, counted, percent, quoted } from "../../common/format";

const SHARES = [0, 0.25, 0.5, 0.75, 1];
/** The axis ends here, so that one very long text does not squeeze all the others against the edge. */
const LAST_SHARE = 0.99;
const SHORT = new Intl.NumberFormat("en", { notation: "compact" });
const GRID = <CartesianGrid key="grid" vertical={false} stroke="var(--line)" syncWithTicks />;

export interface LengthLine extends ClassProfile {
  colour: string;
  dash: string;
}

export const LengthPlot = memo(function LengthPlot({ lines }: { lines: LengthLine[] }): ReactNode {
  const ends = lines.map(({ lengthCdf }) => lengthCdf.find(({ share }) => share >= LAST_SHARE)?.tokens ?? 0);
  const x = useTicks(0, Math.max(...ends), 1);
  const rows = useMemo(() => {
    const lengths = new Set([0, ...lines.flatMap(({ lengthCdf }) => lengthCdf.map(({ tokens }) => tokens))]);
    return [...lengths]
      .sort((a, b) => a - b)
      .map((tokens) => ({
        tokens,
        shares: lines.map(({ lengthCdf }) => lengthCdf.findLast((point) => point.tokens <= tokens)?.share ?? 0),
      }));
  }, [lines]);
  const layers = [
    <XAxis key="x" {...AXIS} {...x} type="number" dataKey="tokens" height={40} label={axisLabel("tokens in a text")} />,
    <YAxis
      key="y"
      {...AXIS}
      ticks={SHARES}
      domain={[0, 1]}
      width={46}
      axisLine={false}
      tickFormatter={(share) => percent(share)}
    />,
    GRID,
    ...lines.map(({ name, colour, dash }, i) => (
      <Line
        key={`class ${name}`}
        {...LINE}
        type="stepAfter"
        dot={false}
        name={name}
        dataKey={`shares.${i}`}
        stroke={colour}
        strokeDasharray={dash}
        strokeWidth={2}
      />
    )),
    <Tooltip
      key="tooltip"
      {...TOOLTIP}
      itemStyle={{ maxWidth: "min(28rem, 55vw)", whiteSpace: "normal" }}
      formatter={(share) => percent(Number(share))}
      labelFormatter={(tokens) => `At most ${counted(Number(tokens), "token")}`}
    />,
  ];
  return <LayeredChart label="Share of texts by length" rows={rows} layers={layers} />;
});

function logAxis(highest: number): { scale: "log"; ticks: number[]; domain: number[] } {
  const end = Math.max(10, 1.2 * highest);
  const ticks = Array.from({ length: Math.floor(Math.log10(end)) + 1 }, (_, power) => 10 ** power);
  return { scale: "log", ticks, domain: [1, end] };
}

export const RankPlot = memo(function RankPlot({ points }: { points: DataProfile["rankFrequency"] }): ReactNode {
  const shared = { ...AXIS, type: "number", tickFormatter: (value: number) => SHORT.format(value) } as const;
  const layers = [
    <XAxis
      key="x"
      {...shared}
      {...logAxis(points[points.length - 1].rank)}
      dataKey="rank"
      height={40}
      label={axisLabel("rank, from the commonest token")}
    />,
    <YAxis key="y" {...shared} {...logAxis(points[0].count)} width={46} axisLine={false} />,
    GRID,
    <Line
      key="line"
      {...LINE}
      dot={points.length === 1}
      name="times"
      dataKey="count"
      stroke="var(--ink)"
      strokeWidth={2}
    />,
    <Tooltip
      key="tooltip"
      {...TOOLTIP}
      formatter={(times) => count(Number(times))}
      labelFormatter={(rank, [item]) => item && `${quoted(item.payload.term)}, rank ${count(Number(rank))}`}
    />,
  ];
  return <LayeredChart label="Occurrences by rank, on log axes" rows={points} layers={layers} />;
});
