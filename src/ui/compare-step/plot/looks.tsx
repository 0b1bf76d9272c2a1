import type { ReactNode } from "react";
import { Symbols } from "recharts";

/** Mid tones, which read on the light theme, the dark one and paper. */
const COLOURS = ["#1f8f86", "#c9503c", "#8a66d1", "#b08400", "#3d84d6", "#cf5fa2", "#5b9a36", "#9a7258"];
const DASHES = ["none", "8 3", "2 3", "10 3 2 3", "4 4"];
const SHAPES = ["circle", "square", "triangle", "diamond", "cross", "wye", "star"] as const;

export interface Look {
  colour: string;
  dash: string;
  shape?: (typeof SHAPES)[number];
}

/** The lists' lengths share no factor, so even in grey no two of 35 series look alike. */
export function lookOf(index: number): Look {
  return {
    colour: COLOURS[index % COLOURS.length],
    dash: DASHES[index % DASHES.length],
    shape: SHAPES[index % SHAPES.length],
  };
}

export const INK: Look = { colour: "var(--ink)", dash: "none", shape: "circle" };
export const GREY: Look = { colour: "var(--border)", dash: "none", shape: "square" };
/** For what a result is measured against. */
export const REFERENCE: Look = { colour: "var(--border)", dash: "3 4" };

export function Mark({ look, x, y }: { look: Look; x: number; y: number }): ReactNode {
  return look.shape && <Symbols type={look.shape} cx={x} cy={y} size={52} fill={look.colour} />;
}

export const SWATCH = { width: 34, height: 14 };

export function Swatch({ look, line = true }: { look: Look; line?: boolean }): ReactNode {
  const { width, height } = SWATCH;
  return (
    <svg width={width} height={height} aria-hidden="true">
      {line && (
        <path d={`M0 ${height / 2}H${width}`} stroke={look.colour} strokeDasharray={look.dash} strokeWidth={2} />
      )}
      <Mark look={look} x={width / 2} y={height / 2} />
    </svg>
  );
}
