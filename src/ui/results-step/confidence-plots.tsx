import { memo, type ReactNode, useMemo } from "react";
import { CartesianGrid, ErrorBar, Legend, Line, ReferenceLine, Tooltip, XAxis, YAxis } from "recharts";
import type { BandScore, Trade } from "../../lab/understand/types";
import { AXIS, axisLabel, LayeredChart, LINE, TOOLTIP, useTicks } from "../common/chart";
import { counted, percent } from "../common/format";
import { bandName } from "./captions";

const SHARES = { ...AXIS, type: "number", tickFormatter: (share: number) => percent(share) } as const;
const X_AXIS = { ...SHARES, height: 40, padding: { right: 6 } };
const Y_AXIS = (
  <YAxis key="y" {...SHARES} ticks={[0, 0.25, 0.5, 0.75, 1]} domain={[0, 1]} width={46} axisLine={false} />
);
const GRID = <CartesianGrid key="grid" vertical={false} stroke="var(--line)" syncWithTicks />;
const DASHED = { stroke: "var(--muted)", strokeDasharray: "5 4" };
const formatShare = (share: unknown): string => percent(Number(share), 1);

export const CalibrationPlot = memo(function CalibrationPlot({ bands }: { bands: BandScore[] }): ReactNode {
  const x = useTicks(bands[0].from, 1, 0.1);
  const rows = useMemo(
    () =>
      bands.map((band) => {
        const { value, low, high } = band.accuracy;
        return { ...band, right: value, reach: [value - low, high - value] };
      }),
    [bands],
  );
  const [start, end] = x.domain.map((share) => ({ x: share, y: share }));
  const layers = [
    <XAxis key="x" {...X_AXIS} {...x} dataKey="meanConfidence" label={axisLabel("how sure it was")} />,
    Y_AXIS,
    GRID,
    <ReferenceLine key="ideal" {...DASHED} segment={[start, end]} />,
    <Line
      key="line"
      {...LINE}
      name="right"
      dataKey="right"
      stroke="var(--ink)"
      strokeWidth={2}
      dot={{ r: 3.5, fill: "var(--ink)", clipDot: false }}
    >
      <ErrorBar dataKey="reach" direction="y" width={4} stroke="var(--border)" isAnimationActive={false} />
    </Line>,
    <Tooltip
      key="tooltip"
      {...TOOLTIP}
      formatter={formatShare}
      labelFormatter={(_, [item]) => item && `${bandName(item.payload)} sure: ${counted(item.payload.rows, "text")}`}
    />,
  ];
  return <LayeredChart label="Share of right answers by confidence" rows={rows} layers={layers} />;
});

export function TradePlot(props: { trades: Trade[]; from: number; threshold: number | null }): ReactNode {
  const { trades, from, threshold } = props;
  const x = useTicks(from, 1, 0.1);
  const rows = useMemo(
    () =>
      trades
        .filter((trade) => trade.threshold >= x.domain[0])
        .map((trade) => ({ ...trade, right: trade.rows > 0 ? trade.accuracy.value : null })),
    [trades, x],
  );
  const line = { ...LINE, dot: false, strokeWidth: 2 };
  const layers = [
    <XAxis key="x" {...X_AXIS} {...x} dataKey="threshold" label={axisLabel("threshold")} />,
    Y_AXIS,
    GRID,
    <Line key="right" {...line} name="answers right" dataKey="right" stroke="var(--ink)" />,
    <Line key="answered" {...line} {...DASHED} name="texts answered" dataKey="coverage" />,
    <Legend key="legend" verticalAlign="top" height={26} iconType="plainline" />,
    threshold !== null && <ReferenceLine key="chosen" x={threshold} stroke="var(--ink)" />,
    <Tooltip
      key="tooltip"
      {...TOOLTIP}
      formatter={formatShare}
      labelFormatter={(least) => `At least ${percent(Number(least))} sure`}
    />,
  ];
  return <LayeredChart label="Texts answered and answers right, by threshold" rows={rows} layers={layers} />;
}
