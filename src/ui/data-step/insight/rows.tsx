import { type CSSProperties, type ReactNode, useId, useMemo, useState } from "react";
import type { Term } from "../../../lab/session";
import { count, counted, quoted } from "../../common/format";
import { Panel } from "../../common/panel";
import { ask, type Subject, useFresh } from "./ask";
import { spelt } from "./captions";
import { ClassSelect } from "./class-select";
import { Pending } from "./pending";
import { RowTable } from "./row-table";
import "./rows.css";

export interface RowFilter {
  search: string;
  label: number | null;
  /** The rows of a finding, or those that the charts counted a term in. */
  subset: { title: string; rows: Int32Array } | { term: string } | null;
}
export const ALL_ROWS: RowFilter = { search: "", label: null, subset: null };
export type ShowRows = (filter: Partial<RowFilter>) => void;

interface Props {
  subject: Subject;
  filter: RowFilter;
  /** How many rows the charts describe, once that is known. */
  sampledRows?: number;
  onFilter(filter: RowFilter): void;
  onTrace(text: string): void;
}

interface Found extends Pick<Subject, "data"> {
  id: number;
  rows: Int32Array;
  mark: string | Term;
}

let searches = 0;

async function askForRows({ search, label, subset, data, settings }: Subject & RowFilter): Promise<Found> {
  const term = subset && "term" in subset ? { ...subset, settings } : null;
  const rows = await ask("findRows", { search, label }, subset && "rows" in subset ? subset.rows : term);
  return { id: searches++, data, rows, mark: search || (term ?? "") };
}

export function Rows({ subject, filter, sampledRows, onFilter, onTrace }: Props): ReactNode {
  const id = useId();
  const { summary } = subject.data;
  const { search, label, subset } = filter;
  const answer = useFresh(
    useMemo(() => ({ ...subject, ...filter }), [subject, filter]),
    askForRows,
  );
  const found = answer.value;
  // The last result stays, dimmed, while the next is sought: a table that blinks at each key is hard to read.
  const [shown, setShown] = useState<Found>();
  if (found && found !== shown) setShown(found);
  const longestName = Math.max(...summary.classes.map(({ name }) => name.length));
  const isFiltered = search !== "" || label !== null || subset !== null;
  const clear = isFiltered && (
    <button type="button" className="link" onClick={() => onFilter(ALL_ROWS)}>
      Show all rows
    </button>
  );
  const caption = (
    <span role="status">
      {found ? (
        rowsCaption(found.rows.length, summary.usable, filter, sampledRows)
      ) : (
        <Pending answer={answer} doing="Searching" isQuick />
      )}
    </span>
  );
  return (
    <Panel title={titleOf(filter)} caption={caption} tools={clear}>
      <div className="filters">
        <div className="field search">
          <label htmlFor={id}>Search the texts</label>
          <input
            id={id}
            type="search"
            dir="auto"
            maxLength={200}
            placeholder='Words, or "a phrase" in quotes'
            value={search}
            onChange={({ target }) => onFilter({ ...filter, search: target.value })}
          />
        </div>
        <ClassSelect classes={summary.classes} value={label} onChange={(label) => onFilter({ ...filter, label })} />
      </div>
      <div className="row-table" aria-busy={!found} style={{ "--longest-name": longestName } as CSSProperties}>
        {shown?.data === subject.data && shown.rows.length > 0 && (
          <RowTable key={shown.id} rows={shown.rows} mark={shown.mark} summary={summary} onTrace={onTrace} />
        )}
      </div>
    </Panel>
  );
}

function titleOf({ subset }: RowFilter): string {
  if (!subset) return "Every text";
  return "term" in subset ? `Texts with ${quoted(spelt(subset.term))}` : subset.title;
}

function rowsCaption(found: number, all: number, { search, label, subset }: RowFilter, sampled = all): string {
  if (found === 0) return "No text matches.";
  if (subset && "term" in subset && sampled < all) {
    return `${counted(found, "row")} among the random ${count(sampled)} that the charts describe. A search of all rows finds more.`;
  }
  if (subset) return `${counted(found, "row")}. Choose one to read it whole.`;
  if (search.trim() === "" && label === null) return `All ${counted(all, "text")}. Choose one to read it whole.`;
  return `${count(found)} of ${counted(all, "text")} ${found === 1 ? "matches" : "match"}.`;
}
