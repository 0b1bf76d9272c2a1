import { type ReactNode, useState } from "react";
import type { Series, TrendReport } from "../../lab/report/types";
import { classStyle } from "../common/class-colours";
import { count, percent } from "../common/format";
import { Panel } from "../common/panel";
import { inWords } from "./wording";

/** Laying out more cells would block the page, so earlier periods are hidden until a click. They are always printed. */
const FIRST_CELLS = 400;

export function PeriodTable({ report }: { report: TrendReport }): ReactNode {
  const { periods, unit, watched } = report;
  const columns = [report.overall, ...report.groups, ...report.keywords];
  const [whole, setWhole] = useState(false);
  const hidden = whole ? 0 : Math.max(0, periods.length - Math.floor(FIRST_CELLS / columns.length));
  const title = `Every ${unit} in figures`;
  return (
    <Panel
      title={title}
      caption={`The share of ${watched} texts, over the number of texts. Grey figures in brackets rest on too few texts to judge, and ▲ is a spike.`}
      tools={
        hidden > 0 && (
          <button type="button" onClick={() => setWhole(true)}>
            Show the {count(hidden)} earlier {unit}s
          </button>
        )
      }
    >
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section className="scroll" tabIndex={0} aria-label={`Table of every ${unit}`}>
        <table className="table period-table">
          <thead>
            <tr>
              <th scope="col">{unit}</th>
              {columns.map(({ name }) => (
                <th key={name} scope="col">
                  <bdi>{name}</bdi>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {periods.map(({ start }, period) => (
              <PeriodRow key={start} report={report} columns={columns} period={period} isPrintOnly={period < hidden} />
            ))}
          </tbody>
        </table>
      </section>
    </Panel>
  );
}

interface PeriodRowProps {
  report: TrendReport;
  columns: Series[];
  period: number;
  isPrintOnly: boolean;
}

function PeriodRow({ report, columns, period, isPrintOnly }: PeriodRowProps): ReactNode {
  return (
    <tr data-print-only={isPrintOnly || undefined}>
      <th scope="row">{report.periods[period].label}</th>
      {columns.map(({ name, periods: figures }, column) => {
        const figure = figures[period];
        if (!figure) return <td key={name}>–</td>;
        const key = column === 0 ? null : name;
        const isSpike = report.spikes.some((spike) => spike.series === key && spike.period === period);
        const share = percent(figure.share.value);
        return (
          <td
            key={name}
            title={inWords(figure, report)}
            data-thin={figure.thin || undefined}
            style={classStyle(report.classes, report.watched, figure.thin ? 0 : figure.share.value)}
          >
            {isSpike ? <b>▲ {share}</b> : figure.thin ? `(${share})` : share}
            <small>{count(figure.rows)}</small>
          </td>
        );
      })}
    </tr>
  );
}
