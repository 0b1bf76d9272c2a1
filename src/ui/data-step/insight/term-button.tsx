import type { ReactNode } from "react";
import { quoted } from "../../common/format";
import { spelt } from "./captions";

/** A token or phrase, which opens the rows that have it. */
export function TermButton({ term, onClick }: { term: string; onClick(): void }): ReactNode {
  return (
    <button
      type="button"
      className="link text term"
      title={`Show the rows with ${quoted(spelt(term))}`}
      onClick={onClick}
    >
      <bdi>{spelt(term)}</bdi>
    </button>
  );
}
