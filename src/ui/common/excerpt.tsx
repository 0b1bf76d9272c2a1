import type { ReactNode } from "react";
import { directionOf } from "./direction";

/** The parts are plain text and matches by turns, plain first. */
export function Excerpt({ parts }: { parts: string[] }): ReactNode {
  return (
    <span className="text" dir={directionOf(parts.join(""))}>
      {/* biome-ignore lint/suspicious/noArrayIndexKey: parts have only their place. */}
      {parts.map((part, i) => (i % 2 === 0 ? part : <mark key={i}>{part}</mark>))}
    </span>
  );
}
