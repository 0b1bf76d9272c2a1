import type { ReactNode } from "react";
import { classStyle } from "./class-colours";

/** A class's name beside its colour. */
export function ClassName({ classes, name }: { classes: readonly string[]; name: string }): ReactNode {
  return (
    <span className="class-name" style={classStyle(classes, name)} title={name}>
      <bdi>{name}</bdi>
    </span>
  );
}
