import { type ReactNode, useEffect, useMemo, useState } from "react";
import { type LabelProps, LineChart } from "recharts";

export const AXIS = {
  allowDataOverflow: true,
  stroke: "var(--faint)",
  tick: { fill: "var(--muted)" },
  tickLine: false,
  interval: 0,
} as const;
export const LINE = { connectNulls: true, isAnimationActive: false, strokeLinejoin: "round" } as const;
export const TOOLTIP = {
  contentStyle: { background: "var(--surface)", borderColor: "var(--faint)", borderRadius: 8, padding: "4px 10px" },
  isAnimationActive: false,
};
const MARGIN = { top: 18, right: 14, bottom: 0, left: 0 };
const HIDDEN = { visibility: "hidden" } as const;

export function axisLabel(value: string): LabelProps {
  return { value, position: "insideBottom", fill: "var(--muted)" };
}

interface Props {
  label: string;
  rows: object[];
  /** Axes, lines and so on, each with a key. */
  layers: ReactNode[];
}

/** Mounting a whole chart at once blocks the page for too long, so its layers come one a task. */
export function LayeredChart({ label, rows, layers }: Props): ReactNode {
  const [mounted, setMounted] = useState(0);
  const limit = layers.length;
  useEffect(() => {
    const timer = setTimeout(() => setMounted(Math.min(limit, mounted + 1)));
    return () => clearTimeout(timer);
  }, [mounted, limit]);
  return (
    <LineChart
      responsive
      width="100%"
      height="100%"
      data={rows}
      margin={MARGIN}
      aria-label={label}
      style={mounted < limit ? HIDDEN : undefined}
    >
      {layers.slice(0, mounted)}
    </LineChart>
  );
}

/** Round ticks that cover a range. They keep their identity while they stay the same, which spares the axes a redraw. */
export function useTicks(
  low: number,
  high: number,
  smallestStep: number,
): { ticks: number[]; domain: [number, number] } {
  const rough = Math.max(smallestStep, (high - low) / 6);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const last = Math.max(1, Math.ceil(high / step - 1e-9));
  const first = Math.min(last - 1, Math.floor(low / step));
  return useMemo(() => {
    const ticks = Array.from({ length: last - first + 1 }, (_, i) => Number(((first + i) * step).toFixed(6)));
    return { ticks, domain: [ticks[0], ticks[ticks.length - 1]] };
  }, [first, last, step]);
}
