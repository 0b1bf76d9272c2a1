import { type ReactNode, type RefObject, useEffect, useMemo, useRef } from "react";
import { useShallow } from "zustand/react/shallow";
import type { TextPage, TextQuery } from "../../lab/understand/types";
import { Choice } from "../common/choice";
import { ClassName } from "../common/class-name";
import { Excerpt } from "../common/excerpt";
import { counted, percent } from "../common/format";
import { Panel } from "../common/panel";
import { useLatest } from "../common/use-latest";
import { goTo } from "../state/navigation";
import { part } from "../state/parts";
import { select, useSelection } from "../state/selection";
import type { PageModel } from "../state/store";
import { cellName } from "./captions";
import { Filters } from "./filters";
import { Pager } from "./pager";
import { useResultsView } from "./store";
import "./test-texts.css";

const PAGE_SIZE = 6;
const KINDS = [
  { value: "mistakes" as const, label: "Mistakes" },
  { value: "all" as const, label: "All" },
];

interface Page {
  query: TextQuery;
  offset: number;
}

const askForTexts = ({ query, offset }: Page): Promise<TextPage> => part("understand").texts(query, offset, PAGE_SIZE);

export function TestTexts({ model }: { model: PageModel }): ReactNode {
  const query = useSelection(
    useShallow(({ slices, search, word, band, cell, onlyMistakes }) => ({
      slices,
      search,
      word,
      band,
      cell,
      onlyMistakes,
    })),
  );
  const key = JSON.stringify([model.id, query]);
  const offset = useResultsView(({ listPage }) => (listPage?.key === key ? listPage.offset : 0));
  const page = useMemo(() => ({ query, offset }), [query, offset]);
  const answer = useLatest(page, askForTexts);
  const frame = useScrollOnChange(query);

  const { texts, total } = answer?.value ?? { texts: [], total: 0 };
  const shown = answer?.question ?? page;
  const names = model.report.evaluation.classes;
  const caption =
    total > 0 ? `${counted(total, "text")}, the most confident first. Choose one to see why.` : "No texts match.";
  const kinds = !query.cell && (
    <Choice
      label="Which texts"
      options={KINDS}
      value={query.onlyMistakes ? "mistakes" : "all"}
      onChange={(kind) => select({ onlyMistakes: kind === "mistakes" })}
    />
  );
  return (
    <div ref={frame} className="test-list">
      <Panel
        title={titleOf(shown.query, names)}
        caption={answer ? (answer.error ?? caption) : "Sorting…"}
        tools={kinds}
      >
        <Filters names={names} />
        <ul className="test-texts">
          {texts.map(({ row, text, parts, truth, predicted, confidence }) => (
            <li key={row}>
              <button type="button" onClick={() => explain(text, names[truth])}>
                <Excerpt parts={parts} />
                <small>
                  Labelled <ClassName classes={model.classes} name={names[truth]} /> · model said{" "}
                  <ClassName classes={model.classes} name={names[predicted]} /> ({percent(confidence)} sure)
                </small>
              </button>
            </li>
          ))}
        </ul>
        <Pager
          offset={shown.offset}
          size={PAGE_SIZE}
          total={total}
          onTurn={(offset) => useResultsView.setState({ listPage: { key, offset } })}
        />
      </Panel>
    </div>
  );
}

/** On a narrow screen the list is far below the panels, and choosing in them would seem to do nothing. */
function useScrollOnChange(query: TextQuery): RefObject<HTMLDivElement | null> {
  const frame = useRef<HTMLDivElement>(null);
  const previous = useRef(query);
  useEffect(() => {
    const { top = 0, bottom = 0 } = frame.current?.getBoundingClientRect() ?? {};
    const hidden = top > window.innerHeight - 100 || bottom < 200;
    if (query !== previous.current && hidden) frame.current?.scrollIntoView();
    previous.current = query;
  }, [query]);
  return frame;
}

function titleOf({ cell, onlyMistakes }: TextQuery, names: string[]): string {
  if (cell) return cellName(cell, names);
  return onlyMistakes ? "Mistakes" : "Test texts";
}

export function explain(text: string, truth: string | null): void {
  select({ text, truth });
  goTo("explain");
}
