import { Fragment, memo, type ReactNode, useEffect, useMemo, useState } from "react";
import { CartesianGrid, Line, ReferenceArea, ReferenceLine, Tooltip, XAxis, YAxis } from "recharts";
import { AXIS, axisLabel, LayeredChart, LINE, TOOLTIP, useTicks } from "../common/chart";
import type { Curves } from "../state/curve";
import { overfittingFrom } from "./captions";

interface Props {
  measure: "loss" | "accuracy";
  curves: Curves;
  bestEpoch: number | null;
}

const VALIDATION_KEY = { loss: "validationLoss", accuracy: "validationAccuracy" } as const;
const TICK_FORMAT = {
  loss: (value: number): string => String(Number(value.toFixed(2))),
  accuracy: (value: number): string => `${Math.round(100 * value)}%`,
};
const VALUE_FORMAT = {
  loss: (value: unknown): string => Number(value).toFixed(3),
  accuracy: (value: unknown): string => `${(100 * Number(value)).toFixed(1)}%`,
};
/** Each chart redraws in a task of its own, which keeps both short. */
const TURN_MS = { loss: 0, accuracy: 150 };

const EPOCH_LABEL = axisLabel("epoch");
const KEPT_LABEL = { value: "kept", position: "top", fill: "var(--muted)" } as const;
const OVERFITTING_LABEL = {
  value: "overfitting",
  position: "insideRight",
  fill: "var(--ink)",
  fontWeight: 620,
  stroke: "var(--sunken)",
  strokeWidth: 4,
  paintOrder: "stroke",
} as const;
const epochLabel = (epoch: ReactNode): string => `Epoch ${Number(epoch).toFixed(2)}`;

export default function CurveChart({ measure, curves, bestEpoch }: Props): ReactNode {
  const [drawn, setDrawn] = useState<Omit<Props, "measure">>();
  useEffect(() => {
    const timer = setTimeout(() => setDrawn({ curves, bestEpoch }), TURN_MS[measure]);
    return () => clearTimeout(timer);
  }, [measure, curves, bestEpoch]);
  return drawn && <Chart measure={measure} {...drawn} />;
}

const Chart = memo(function Chart({ measure, curves, bestEpoch }: Props): ReactNode {
  const validationKey = VALIDATION_KEY[measure];
  // One row an epoch value, so that the tooltip shows both lines.
  const rows = useMemo(() => {
    const byEpoch = new Map<number, { epoch: number; training?: number; validation?: number }>();
    // With a row, the axes are drawn before the first step is in.
    byEpoch.set(0, { epoch: 0 });
    for (const point of curves.training) byEpoch.set(point.epoch, { epoch: point.epoch, training: point[measure] });
    for (const { epoch, [validationKey]: validation } of curves.validation) {
      byEpoch.set(epoch, { ...byEpoch.get(epoch), epoch, validation });
    }
    return [...byEpoch.values()].sort((a, b) => a.epoch - b.epoch);
  }, [curves, measure, validationKey]);

  const values = rows.flatMap((row) => [row.training, row.validation]).filter(Number.isFinite) as number[];
  const [low, high] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 1];
  const x = useTicks(0, Math.max(1, rows.at(-1)?.epoch ?? 0), 0.1);
  const y = useTicks(measure === "loss" ? 0 : low, high, 0.01);
  const overfitting = measure === "loss" ? overfittingFrom(curves) : null;
  const layers = [
    <XAxis key="x" {...AXIS} {...x} type="number" dataKey="epoch" height={40} label={EPOCH_LABEL} />,
    <YAxis key="y" {...AXIS} {...y} width={46} axisLine={false} tickFormatter={TICK_FORMAT[measure]} />,
    <CartesianGrid key="grid" vertical={false} stroke="var(--line)" syncWithTicks />,
    <Fragment key="lines">
      {overfitting !== null && (
        <ReferenceArea
          x1={overfitting}
          x2={rows.at(-1)?.epoch}
          fill="var(--ink)"
          fillOpacity={0.08}
          label={OVERFITTING_LABEL}
        />
      )}
      <Line {...LINE} dot={curves.training.length === 1} dataKey="training" stroke="var(--border)" strokeWidth={1.75} />
      <Line
        {...LINE}
        dot={curves.validation.length === 1}
        dataKey="validation"
        stroke="var(--ink)"
        strokeWidth={3.25}
      />
      {bestEpoch !== null && (
        <ReferenceLine x={bestEpoch} stroke="var(--border)" strokeDasharray="2 4" label={KEPT_LABEL} />
      )}
    </Fragment>,
    <Tooltip key="tooltip" {...TOOLTIP} formatter={VALUE_FORMAT[measure]} labelFormatter={epochLabel} />,
  ];
  return <LayeredChart label={`${measure} by epoch`} rows={rows} layers={layers} />;
});
