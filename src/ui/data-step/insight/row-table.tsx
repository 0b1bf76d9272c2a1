import {
  type CSSProperties,
  type KeyboardEvent,
  type ReactNode,
  type UIEvent,
  useId,
  useMemo,
  useRef,
  useState,
} from "react";
import { flushSync } from "react-dom";
import type { DataSummary, RowExcerpt, Term } from "../../../lab/session";
import { ClassName } from "../../common/class-name";
import { directionOf } from "../../common/direction";
import { Excerpt } from "../../common/excerpt";
import { count } from "../../common/format";
import { useLatest } from "../../common/use-latest";
import { modelClasses } from "../model-classes";
import { ask, useFresh } from "./ask";
import { afterScroll, MAX_TRACK, type Position, positionAt } from "./long-scroll";

/** Rows are drawn in blocks: the one at the top of the view, one before it and two after. */
const BLOCK = 10;
/** Roughly, for judging how much of a text's start fits before a match. */
const PIXELS_A_CHARACTER = 9;

interface Props {
  rows: Int32Array;
  summary: DataSummary;
  /** What to mark in the texts. */
  mark: string | Term;
  onTrace(text: string): void;
}

const askForExcerpts = ({ rows, mark }: { rows: number[]; mark: Props["mark"] }): Promise<RowExcerpt[]> =>
  ask("excerpts", rows, mark, Math.min(120, window.innerWidth / PIXELS_A_CHARACTER));
const askForText = (row: number): Promise<{ text: string; label: number }> => ask("row", row);

/** Draws only the rows in view, and fetches only their texts. */
export function RowTable({ rows, summary, mark, onTrace }: Props): ReactNode {
  const id = useId();
  const view = useRef<HTMLDivElement>(null);
  const [position, setPosition] = useState<Position>({ track: 0, first: 0 });
  const [chosen, setChosen] = useState<number | null>(null);
  const classes = useMemo(() => modelClasses(summary), [summary]);
  const total = rows.length;
  const track = Math.min(total, MAX_TRACK);
  const start = Math.max(0, Math.floor(position.first / BLOCK) - 1) * BLOCK;
  const drawn = useMemo(() => ({ rows: [...rows.subarray(start, start + 4 * BLOCK)], mark }), [rows, start, mark]);
  const excerpts = new Map(useLatest(drawn, askForExcerpts)?.value?.map((excerpt) => [excerpt.row, excerpt]));

  function rowHeight(): number {
    return (view.current?.firstElementChild?.getBoundingClientRect().height ?? 0) / track;
  }

  function moveTo(first: number): void {
    const next = positionAt(first, total);
    flushSync(() => setPosition(next));
    view.current?.scrollTo({ top: next.track * rowHeight() });
  }

  /** Drawn at once, so that the end of a scroll, or a key, never acts on an older position. */
  function onScroll({ currentTarget }: UIEvent): void {
    const scrolled = currentTarget.scrollTop / rowHeight();
    flushSync(() => setPosition((last) => afterScroll(last, scrolled, total)));
  }

  /** Steps move the thumb faster than the list, so it is put back once they end. */
  function settle(): void {
    if (Math.abs(positionAt(position.first, total).track - position.track) > 1) moveTo(position.first);
  }

  function onKeyDown(event: KeyboardEvent<HTMLDivElement>): void {
    const inView = event.currentTarget.clientHeight / rowHeight();
    const page = Math.floor(inView);
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: total, Home: -total };
    const step = steps[event.key as keyof typeof steps];
    if (step === undefined) return;
    event.preventDefault();
    const next = Math.max(0, Math.min(total - 1, (chosen ?? Math.ceil(position.first) - 1) + step));
    setChosen(next);
    moveTo(Math.min(next, Math.max(position.first, next + 1 - inView)));
  }

  return (
    <>
      <div className="row-line head" aria-hidden>
        <span>No.</span>
        <span>Class</span>
        <span>Text</span>
      </div>
      <div
        ref={view}
        className="row-view"
        role="listbox"
        aria-label="Texts"
        aria-activedescendant={chosen === null ? undefined : `${id}-${chosen}`}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onScrollEnd={settle}
        onScroll={onScroll}
      >
        <div style={{ "--rows": track, "--above": position.track - position.first + start } as CSSProperties}>
          {drawn.rows.map((row, i) => {
            const excerpt = excerpts.get(row);
            return (
              // biome-ignore lint/a11y: the list keeps the focus and takes the keys.
              <div
                key={row}
                id={`${id}-${start + i}`}
                className="row-line"
                role="option"
                aria-selected={start + i === chosen}
                aria-posinset={start + i + 1}
                aria-setsize={total}
                onClick={() => setChosen(start + i)}
              >
                <small>{count(row + 1)}</small>
                {excerpt && <ClassName classes={classes} name={summary.classes[excerpt.label].name} />}
                {excerpt && <Excerpt parts={excerpt.parts} />}
              </div>
            );
          })}
        </div>
      </div>
      {chosen !== null && <ChosenRow row={rows[chosen]} summary={summary} classes={classes} onTrace={onTrace} />}
    </>
  );
}

interface ChosenProps extends Pick<Props, "summary" | "onTrace"> {
  row: number;
  classes: string[];
}

function ChosenRow({ row, summary, classes, onTrace }: ChosenProps): ReactNode {
  const { value } = useFresh(row, askForText);
  return (
    <section className="chosen-row" aria-label="The chosen row">
      <header>
        <small>
          No. {count(row + 1)} {value && <ClassName classes={classes} name={summary.classes[value.label].name} />}
        </small>
        <button type="button" className="link" onClick={() => value && onTrace(value.text)}>
          Follow it through preprocessing
        </button>
      </header>
      <p className="text" dir={directionOf(value?.text ?? "")}>
        {value?.text}
      </p>
    </section>
  );
}
