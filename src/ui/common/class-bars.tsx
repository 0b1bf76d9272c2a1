import type { ReactNode } from "react";
import { classStyle } from "./class-colours";
import { ClassName } from "./class-name";

export interface ClassBar {
  name: string;
  /** From 0 to 1. */
  length: number;
  figure: string;
}

interface Props {
  label: string;
  classes: readonly string[];
  bars: ClassBar[];
}

export function ClassBars({ label, classes, bars }: Props): ReactNode {
  return (
    <ul className="class-bars" aria-label={label}>
      {bars.map(({ name, length, figure }) => (
        <li key={name}>
          <ClassName classes={classes} name={name} />
          <span className="bar" style={classStyle(classes, name, length)} />
          <span className="figure">{figure}</span>
        </li>
      ))}
    </ul>
  );
}
