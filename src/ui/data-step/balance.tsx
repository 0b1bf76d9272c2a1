import type { ReactNode } from "react";
import type { DataSummary, LabelSummary } from "../../lab/session";
import { ClassBars } from "../common/class-bars";
import { count, percent, quoted } from "../common/format";
import { Panel } from "../common/panel";
import { TypedInput } from "../common/typed-input";
import { reread } from "../state/data-actions";
import type { LoadedData } from "../state/store";
import { mapLabels, setLabelUsed } from "./changes";
import { modelClasses } from "./model-classes";

const EVEN_RATIO = 1.5;
const STARS_AS_SENTIMENT = { 1: "negative", 2: "negative", 3: "neutral", 4: "positive", 5: "positive" };

export function Balance({ data: { summary, options } }: { data: LoadedData }): ReactNode {
  if (summary.labels.length === 0) return null;
  const { classes, usable, labels } = summary;
  const largest = Math.max(...classes.map(({ rows }) => rows));
  const bars = classes.map(({ name, rows }) => ({
    name,
    length: rows / largest,
    figure: `${count(rows)} · ${percent(rows / usable)}`,
  }));
  const isStars = labels.map(({ value }) => value).join() === Object.keys(STARS_AS_SENTIMENT).join();
  const shortcut = options.labels
    ? { label: "Restore the labels", run: () => reread(() => ({ labels: undefined })) }
    : isStars && { label: "Merge into negative, neutral and positive", run: () => mapLabels(STARS_AS_SENTIMENT) };
  const tools = shortcut && (
    <button type="button" className="link" onClick={shortcut.run}>
      {shortcut.label}
    </button>
  );
  return (
    <Panel title="Class balance" caption={balanceCaption(summary)} tools={tools}>
      <div className="scroll">
        <ClassBars label="Texts in each class" classes={modelClasses(summary)} bars={bars} />
      </div>
      <details>
        <summary>Rename, merge or drop labels</summary>
        <LabelEditor labels={labels} />
      </details>
    </Panel>
  );
}

function balanceCaption({ classes, usable }: DataSummary): string {
  if (classes.length < 2) return "A model needs at least two classes to tell apart.";
  const bySize = classes.toSorted((a, b) => b.rows - a.rows);
  const [largest, smallest] = [bySize[0], bySize[bySize.length - 1]];
  const share = percent(largest.rows / usable);
  return largest.rows < EVEN_RATIO * smallest.rows
    ? `The classes are about even: always giving one answer would be right at most ${share} of the time.`
    : `${quoted(largest.name)} is commonest: always giving that answer would be right ${share} of the time, so that is the score to beat.`;
}

function LabelEditor({ labels }: { labels: LabelSummary[] }): ReactNode {
  return (
    <div className="scroll">
      <table className="table label-editor">
        <caption className="caption">Give two labels the same class name to merge them.</caption>
        <thead>
          <tr>
            <th scope="col">Use</th>
            <th scope="col">Label in the file</th>
            <th scope="col">Class name</th>
          </tr>
        </thead>
        <tbody>
          {labels.map(({ value, rows, className }) => (
            <tr key={value}>
              <td>
                <input
                  type="checkbox"
                  aria-label={`Use ${value}`}
                  checked={className !== null}
                  onChange={({ target }) => setLabelUsed(value, target.checked)}
                />
              </td>
              <th scope="row">
                <bdi>{value}</bdi> <small>{count(rows)}</small>
              </th>
              <td>
                <TypedInput
                  aria-label={`Class name for ${value}`}
                  dir="auto"
                  pattern=".*\S.*"
                  placeholder="Dropped"
                  disabled={className === null}
                  value={className ?? ""}
                  onCommit={(name) => mapLabels({ [value]: name.trim() })}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
