import { type ReactNode, useDeferredValue } from "react";
import type { TrendReport } from "../../lab/report/types";
import { ClassBars } from "../common/class-bars";
import { download } from "../common/download";
import { counted, percent } from "../common/format";
import { Panel } from "../common/panel";
import { EventList } from "./event-list";
import { PeriodTable } from "./period-table";
import { SideBySide } from "./side-by-side";
import { SpikeList } from "./spike-list";
import { TimeChart } from "./time-chart";
import { sourceOf } from "./wording";
import "./report.css";
import "./time-chart.css";

/** Findings first, then the evidence. It needs nothing but the report: no model, no worker and no rows. */
export function ReportView({ report: newest }: { report: TrendReport }): ReactNode {
  const report = useDeferredValue(newest);
  const { groups, keywords, periods, captions } = report;
  return (
    <div className="stack report">
      <Findings report={report} />
      {periods.length > 0 && <TimeChart report={report} />}
      {groups.length > 0 && (
        <SideBySide report={report} title={`By ${report.groupColumn}`} caption={captions.groups} series={groups} />
      )}
      {keywords.length > 0 && (
        <SideBySide report={report} title="By keyword" caption={captions.keywords} series={keywords} />
      )}
      {report.spikes.length > 0 && <SpikeList report={report} />}
      {report.events.length > 0 && <EventList report={report} />}
      {periods.length > 0 && <PeriodTable report={report} />}
      <Panel title="Where the figures come from">
        <ul className="report-notes">
          {report.notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      </Panel>
    </div>
  );
}

function Findings({ report }: { report: TrendReport }): ReactNode {
  const { classes, overall, source, warning, findings } = report;
  const { total } = overall;
  const bars = classes.map((name, c) => ({ name, length: total.mix[c], figure: percent(total.mix[c]) }));
  const saveTable = async (): Promise<void> => download((await import("./table-file")).tableFile(report));
  return (
    <Panel
      title="Findings"
      caption={
        <>
          <bdi>{source}</bdi>: {counted(total.rows, "text")}, {sourceOf(total, report.method)}.
        </>
      }
      tools={
        <button type="button" onClick={saveTable}>
          Download the table
        </button>
      }
    >
      {warning && <p className="note report-warning">{warning}</p>}
      <div className="findings">
        <ul>
          {findings.map((finding) => (
            <li key={finding}>{finding}</li>
          ))}
        </ul>
        {total.rows > 0 && <ClassBars label="Share of each class" classes={classes} bars={bars} />}
      </div>
    </Panel>
  );
}
