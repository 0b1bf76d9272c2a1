import type { ReactNode } from "react";
import type { Score } from "../../lab/session";
import { score } from "../common/format";

export function ScoreCell({ measure }: { measure: Score & { spread?: number | null } }): ReactNode {
  const { value, low, high, spread } = measure;
  return (
    <td className="number">
      <span className="value">{score(value)}</span>
      {typeof spread === "number" && <span className="spread"> ±{score(spread)}</span>}
      <small title="95% interval">
        {score(low)}–{score(high)}
      </small>
    </td>
  );
}
