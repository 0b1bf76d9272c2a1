import { type CSSProperties, type KeyboardEvent, type ReactNode, useMemo, useState } from "react";
import type { Breakdown, Cell } from "../../lab/understand/types";
import { Choice } from "../common/choice";
import { classStyle } from "../common/class-colours";
import { ClassName } from "../common/class-name";
import { count, counted, percent } from "../common/format";
import { Panel } from "../common/panel";
import { SelectField } from "../common/select-field";
import { select, useSelection } from "../state/selection";
import { amongSelected, confusionCaption, mixUps, rowsIn } from "./captions";

/** More than this is unreadable, so the matrix then shows the classes that are mixed up most. */
const MAX_SHOWN = 14;
const COMPACT_FROM = 6;
const UNITS = [
  { value: "counts" as const, label: "Counts" },
  { value: "shares" as const, label: "Shares" },
];
const MOVES: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

interface Props {
  evaluation: Breakdown;
  /** The model's classes, which own the colours. */
  classes: string[];
  /** True if it counts only the selected texts. */
  isNarrowed?: boolean;
}

export function ConfusionPanel({ evaluation, classes, isNarrowed }: Props): ReactNode {
  const [unit, setUnit] = useState<"counts" | "shares">("counts");
  const cell = useSelection((state) => state.cell);
  const names = evaluation.classes;
  const caption = useMemo(() => confusionCaption(evaluation), [evaluation]);
  const ranked = useMemo(() => {
    const mixed = mixUps(evaluation).flatMap(({ truth, predicted }) => [truth, predicted]);
    return [...new Set([...mixed, ...evaluation.classes.keys()])];
  }, [evaluation]);
  const shown = [...new Set([...(cell ? [cell.truth, cell.predicted] : []), ...ranked])]
    .slice(0, MAX_SHOWN)
    .sort((a, b) => a - b);

  return (
    <Panel
      title="Confusion matrix"
      caption={(isNarrowed ? amongSelected(rowsIn(evaluation)) : "") + caption}
      tools={<Choice label="Show" options={UNITS} value={unit} onChange={setUnit} />}
    >
      <Matrix evaluation={evaluation} classes={classes} shown={shown} asShares={unit === "shares"} cell={cell} />
      <small>
        {unit === "shares" && "Shares are of each true class. "}
        {names.length > MAX_SHOWN && `These are the ${MAX_SHOWN} of ${names.length} classes that are mixed up most. `}
        Outlined cells are right answers. Choose a cell to read its texts.
      </small>
      {names.length > MAX_SHOWN && <CellPicker names={names} cell={cell} />}
    </Panel>
  );
}

function Matrix(props: Props & { shown: number[]; asShares: boolean; cell: Cell | null }): ReactNode {
  const { evaluation, classes, shown, asShares, cell } = props;
  const names = evaluation.classes;
  const tabStop = cell ?? { truth: shown[0], predicted: shown[0] };
  return (
    <div className="scroll matrix-frame">
      <table
        className={shown.length >= COMPACT_FROM ? "matrix compact" : "matrix"}
        style={{ "--columns": shown.length } as CSSProperties}
        onKeyDown={moveFocus}
      >
        <thead>
          <tr>
            <td />
            <th scope="colgroup" colSpan={shown.length} className="axis">
              The model said
            </th>
          </tr>
          <tr>
            <td className="axis">True class</td>
            {shown.map((predicted) => (
              <th key={predicted} scope="col">
                <ClassName classes={classes} name={names[predicted]} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((truth) => (
            <tr key={truth}>
              <th scope="row">
                <ClassName classes={classes} name={names[truth]} />
              </th>
              {shown.map((predicted) => {
                const texts = evaluation.confusion[truth][predicted];
                const share = texts / Math.max(1, evaluation.perClass[truth].support);
                const selected = cell?.truth === truth && cell.predicted === predicted;
                return (
                  <td key={predicted}>
                    <button
                      type="button"
                      style={classStyle(classes, names[predicted], share)}
                      data-right={truth === predicted}
                      data-empty={texts === 0}
                      tabIndex={tabStop.truth === truth && tabStop.predicted === predicted ? 0 : -1}
                      aria-pressed={selected}
                      aria-label={`${names[truth]} read as ${names[predicted]}: ${counted(texts, "text")}, ${percent(share)}`}
                      onClick={() => select({ cell: selected ? null : { truth, predicted } })}
                    >
                      {asShares ? percent(share) : count(texts)}
                    </button>
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** The matrix is one tab stop, and the arrow keys move within it. */
function moveFocus(event: KeyboardEvent<HTMLTableElement>): void {
  const move = MOVES[event.key];
  const cell = (event.target as HTMLElement).closest("td");
  const row = cell?.closest("tr");
  if (!move || !cell || !row) return;
  event.preventDefault();
  event.currentTarget.rows[row.rowIndex + move[0]]?.cells[cell.cellIndex + move[1]]?.querySelector("button")?.focus();
}

/** Reaches the cells that the matrix leaves out. */
function CellPicker({ names, cell }: { names: string[]; cell: Cell | null }): ReactNode {
  const options = [{ value: -1, label: "Choose…" }, ...names.map((label, value) => ({ value, label }))];
  const picker = (label: string, side: keyof Cell): ReactNode => (
    <SelectField
      label={label}
      options={options}
      value={cell?.[side] ?? -1}
      onChange={(c) => select({ cell: c < 0 ? null : { truth: c, predicted: c, ...cell, [side]: c } })}
    />
  );
  return (
    <div className="fields">
      {picker("True class", "truth")}
      {picker("The model said", "predicted")}
    </div>
  );
}
