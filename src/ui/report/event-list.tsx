import type { ReactNode } from "react";
import { getDisplayedChange, isMixRelevant } from "../../basics/share-change";
import type { Change, Figure, TrendReport } from "../../lab/report/types";
import { count, percent } from "../common/format";
import { Panel } from "../common/panel";
import { inWords, points } from "./wording";

export function EventList({ report }: { report: TrendReport }): ReactNode {
  return (
    <Panel
      title="Before and after"
      caption={`The share of ${report.watched} texts on either side of each event. A change in time does not prove that the event caused it.`}
    >
      <ol className="report-list">
        {report.events.map(({ name, date, summary, changes }, index) => (
          <li key={`${name} ${date}`}>
            <h3>
              {index + 1}. <bdi>{name}</bdi>
            </h3>
            <p>{summary}</p>
            {changes.length > 0 && (
              <table className="table event-table">
                <thead>
                  <tr>
                    <th scope="col">Texts</th>
                    {["Before", "After", "Change in points"].map((heading) => (
                      <th key={heading} scope="col" className="figure">
                        {heading}
                      </th>
                    ))}
                  </tr>
                </thead>
                <tbody>
                  {changes.map((change) => (
                    <tr key={change.series}>
                      <th scope="row">
                        <bdi>{change.series ?? report.overall.name}</bdi>
                      </th>
                      <Side report={report} figure={change.before} />
                      <Side report={report} figure={change.after} />
                      <Difference change={change} groupColumn={report.groupColumn} />
                    </tr>
                  ))}
                </tbody>
              </table>
            )}
          </li>
        ))}
      </ol>
    </Panel>
  );
}

function Side({ report, figure }: { report: TrendReport; figure: Figure | null }): ReactNode {
  if (!figure) return <td className="figure">–</td>;
  const share = percent(figure.share.value);
  return (
    <td className="figure" data-thin={figure.thin || undefined} title={inWords(figure, report)}>
      {figure.thin ? `(${share})` : share}
      <small>of {count(figure.rows)}</small>
    </td>
  );
}

/** The figure is always the second column minus the first. A like-for-like change that differs stands under it. */
function Difference({ change, groupColumn }: { change: Change; groupColumn: string | null }): ReactNode {
  const { difference, clear } = change;
  if (!difference) {
    return (
      <td className="figure" data-thin>
        too few to judge
      </td>
    );
  }
  const format = (value: number, isClear: boolean): ReactNode =>
    isClear ? <b>{points(value)}, clear</b> : points(value);
  const hasMixEffect = groupColumn !== null && isMixRelevant(change);
  const interval = `${points(difference.low)} to ${points(difference.high)}`;
  return (
    <td className="figure">
      {format(getDisplayedChange(change), clear && !hasMixEffect)}
      <small>
        {hasMixEffect ? (
          <>
            {format(difference.value, clear)} ({interval}) at a fixed <bdi>{groupColumn}</bdi> mix
          </>
        ) : (
          interval
        )}
      </small>
    </td>
  );
}
