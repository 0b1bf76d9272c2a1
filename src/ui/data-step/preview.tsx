import { type ReactNode, useState } from "react";
import type { DataSummary } from "../../lab/session";
import { ClassName } from "../common/class-name";
import { directionOf } from "../common/direction";
import { quoted } from "../common/format";
import { Panel } from "../common/panel";
import type { LoadedData } from "../state/store";
import { chooseLabelColumn, chooseTextColumns } from "./changes";
import { ColumnSelect } from "./column-select";
import { modelClasses } from "./model-classes";

const ROWS_SHOWN = 5;
const MAX_OTHER_COLUMNS = 100;

export function Preview({ data: { summary } }: { data: LoadedData }): ReactNode {
  const [allColumns, setAllColumns] = useState(false);
  const { textColumns, labelColumn } = summary;
  const columns = summary.columns.map(({ name }) => name);
  const chosen = [...new Set(labelColumn === null ? textColumns : [...textColumns, labelColumn])];
  const others = columns.filter((name) => !chosen.includes(name));
  const showOthers = allColumns || summary.problem !== null;
  const [first, second] = textColumns;
  const caption =
    labelColumn !== null && first !== undefined
      ? `The model will read ${textColumns.map(quoted).join(" and ")} and learn to predict ${quoted(labelColumn)}.`
      : "Choose the column with the texts and the column with their labels.";
  const toggle = others.length > 0 && !summary.problem && (
    <button type="button" className="link" onClick={() => setAllColumns(!allColumns)}>
      {allColumns ? "Hide the other columns" : `Show all ${columns.length} columns`}
    </button>
  );
  return (
    <Panel title="Texts and labels" caption={caption} tools={toggle}>
      <Question
        ask="Which column holds the texts?"
        current={first}
        others={summary.otherTextColumns}
        summary={summary}
        onChoose={(name) => chooseTextColumns([name])}
      />
      <Question
        ask="Which column should the model learn to predict?"
        current={labelColumn}
        others={summary.otherLabelColumns}
        summary={summary}
        onChoose={chooseLabelColumn}
      />
      <div className="fields">
        <ColumnSelect
          label="Text column"
          columns={columns}
          value={first}
          onChange={(name) => name && chooseTextColumns(second && second !== name ? [name, second] : [name])}
        />
        {first !== undefined && columns.length > 2 && (
          <ColumnSelect
            label="Joined with"
            none="Nothing else"
            columns={columns.filter((name) => name !== first && name !== labelColumn)}
            value={second}
            onChange={(name) => chooseTextColumns(name ? [first, name] : [first])}
          />
        )}
        <ColumnSelect
          label="Label column"
          columns={columns}
          value={labelColumn}
          onChange={(name) => name && chooseLabelColumn(name)}
        />
      </div>
      <FirstRows summary={summary} shown={showOthers ? [...chosen, ...others.slice(0, MAX_OTHER_COLUMNS)] : chosen} />
    </Panel>
  );
}

interface QuestionProps {
  ask: string;
  current: string | null | undefined;
  others: string[];
  summary: DataSummary;
  onChoose(column: string): void;
}

/** Asked when the guess was close. */
function Question({ ask, current, others, summary, onChoose }: QuestionProps): ReactNode {
  if (!current || others.length === 0) return null;
  return (
    <fieldset className="note question">
      <legend>{ask}</legend>
      {[current, ...others].map((name) => (
        <button key={name} type="button" aria-pressed={name === current} onClick={() => onChoose(name)}>
          <bdi>{name}</bdi>
          <small dir="auto">{summary.columns.find((column) => column.name === name)?.examples.join(" · ")}</small>
        </button>
      ))}
    </fieldset>
  );
}

function FirstRows({ summary, shown }: { summary: DataSummary; shown: string[] }): ReactNode {
  const { textColumns, labelColumn, labels } = summary;
  const classes = modelClasses(summary);
  const positions = new Map(summary.columns.map(({ name }, position) => [name, position]));
  const kindOf = (column: string): string =>
    textColumns.includes(column) ? "text" : column === labelColumn ? "label" : "other";
  function content(column: string, cell: string): ReactNode {
    const label =
      column === labelColumn
        ? labels.find(({ value }) => value.toLowerCase() === cell.trim().toLowerCase())
        : undefined;
    return label?.className ? (
      <ClassName classes={classes} name={label.className} />
    ) : (
      <div dir={directionOf(cell)}>{cell}</div>
    );
  }
  return (
    <div className="scroll">
      <table className="table first-rows">
        <caption className="visually-hidden">The first rows</caption>
        <thead>
          <tr>
            <th scope="col">Line</th>
            {shown.map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {summary.firstRows.slice(0, ROWS_SHOWN).map(({ line, cells }) => (
            <tr key={line}>
              <th scope="row">{line}</th>
              {shown.map((name) => (
                <td key={name} className={kindOf(name)}>
                  {content(name, cells[positions.get(name) as number] ?? "")}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
