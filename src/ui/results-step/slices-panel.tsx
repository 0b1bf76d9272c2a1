import type { CSSProperties, ReactNode } from "react";
import type { Slice, SliceScore } from "../../lab/understand/types";
import { count, percent } from "../common/format";
import { Panel } from "../common/panel";
import { SelectField } from "../common/select-field";
import { useLatest } from "../common/use-latest";
import { part } from "../state/parts";
import { select, useSelection } from "../state/selection";
import { sliceName, slicesCaption } from "./captions";
import { useResultsView } from "./store";

const MOST_WEAK_SHOWN = 6;
const VERDICTS = { weak: "weak", "not weak": "", "too few": "too few" };

const askForSlices = (): Promise<SliceScore[]> => part("understand").slices();
const groupOf = ({ group, isColumn }: Slice): string => (isColumn ? `Column: ${group}` : group);

/** `accuracy` is that of the whole test set. */
export function SlicesPanel({ accuracy }: { accuracy: number }): ReactNode {
  const answer = useLatest(null, askForSlices);
  const chosenGroup = useResultsView((state) => state.sliceGroup);
  const slices = answer?.value;
  if (!slices) return <p className="panel caption">{answer?.error ?? "Slicing the test texts…"}</p>;

  // The upper end of the interval ranks them, so that a small slice does not lead by luck.
  const weak = slices.filter(({ verdict }) => verdict === "weak").sort((a, b) => a.accuracy.high - b.accuracy.high);
  const groups = [...new Set(slices.map(groupOf))];
  const group = groups.find((name) => name === chosenGroup) ?? groups[0];
  return (
    <>
      <Panel title="Where it is weak" caption={slicesCaption(slices, weak)}>
        {weak.length > 0 && <SliceTable slices={weak.slice(0, MOST_WEAK_SHOWN)} nameOf={sliceName} usual={accuracy} />}
        <small>
          A slice is the test texts that have something in common. It is called weak only if it has at least 30 texts
          and falls behind the rest by more than chance would explain among this many slices.
          {weak.length > MOST_WEAK_SHOWN && ` These are the weakest ${MOST_WEAK_SHOWN} of ${count(weak.length)}.`}
        </small>
      </Panel>
      <Panel
        title="Every slice"
        caption="Choose a slice to read its texts. Mistakes and Confidence then describe it too."
      >
        <SelectField
          label="Slice by"
          options={groups.map((name) => ({ value: name, label: name }))}
          value={group}
          onChange={(sliceGroup) => useResultsView.setState({ sliceGroup })}
        />
        <SliceTable
          slices={slices.filter((slice) => groupOf(slice) === group)}
          nameOf={({ name }) => name}
          withVerdicts
          usual={accuracy}
        />
        <small>
          Each line is a 95% interval, and the dashes mark the whole test set’s {percent(accuracy)}. Negation and
          contrast are found by English words.
        </small>
      </Panel>
    </>
  );
}

interface TableProps {
  slices: SliceScore[];
  nameOf(slice: Slice): string;
  usual: number;
  withVerdicts?: boolean;
}

function SliceTable({ slices, nameOf, usual, withVerdicts }: TableProps): ReactNode {
  const chosen = useSelection((state) => state.slices);
  function toggle({ facet, part, group, isColumn, name }: Slice, wasChosen: boolean): void {
    const others = chosen.filter((slice) => slice.facet !== facet);
    select({ slices: wasChosen ? others : [...others, { facet, part, group, isColumn, name }] });
  }
  return (
    <div className="scroll">
      <table className="table slices">
        <thead>
          <tr>
            <th scope="col">Slice</th>
            <th scope="col" className="number">
              Texts
            </th>
            <th scope="col" className="number">
              Right
            </th>
            <th scope="col">95% interval</th>
          </tr>
        </thead>
        <tbody>
          {slices.map((slice) => {
            const { value, low, high } = slice.accuracy;
            const isChosen = chosen.some(({ facet, part }) => facet === slice.facet && part === slice.part);
            const ends = { "--value": value, "--low": low, "--high": high, "--usual": usual } as CSSProperties;
            return (
              <tr key={`${slice.facet} ${slice.part}`} data-verdict={slice.verdict}>
                <th scope="row">
                  <button
                    type="button"
                    className="link"
                    aria-pressed={isChosen}
                    onClick={() => toggle(slice, isChosen)}
                  >
                    <bdi>{nameOf(slice)}</bdi>
                  </button>
                </th>
                <td className="number">{count(slice.rows)}</td>
                <td className="number">
                  {withVerdicts && <small>{VERDICTS[slice.verdict]}</small>} {percent(value)}
                </td>
                <td>
                  <span
                    className="range"
                    role="img"
                    aria-label={`${percent(low)} to ${percent(high)}`}
                    title={`${percent(low)} to ${percent(high)}`}
                    style={ends}
                  />
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
