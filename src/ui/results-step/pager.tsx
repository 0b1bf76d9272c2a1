import type { ReactNode } from "react";
import { count } from "../common/format";

interface Props {
  offset: number;
  size: number;
  total: number;
  onTurn(offset: number): void;
}

export function Pager({ offset, size, total, onTurn }: Props): ReactNode {
  if (total <= size) return null;
  return (
    <div className="pager">
      <button type="button" disabled={offset === 0} onClick={() => onTurn(offset - size)}>
        Previous
      </button>
      <small role="status">
        {count(offset + 1)} to {count(Math.min(total, offset + size))} of {count(total)}
      </small>
      <button type="button" disabled={offset + size >= total} onClick={() => onTurn(offset + size)}>
        Next
      </button>
    </div>
  );
}
