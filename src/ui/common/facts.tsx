import type { ReactNode } from "react";

/** A row of large figures, by name. */
export function Facts({ facts }: { facts: Record<string, string> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(facts).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
