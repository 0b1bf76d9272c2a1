import type { ReactNode } from "react";
import type { ModelView } from "../../lab/session";
import { FileButton } from "../common/file-button";
import { count, counted, percent, quoted } from "../common/format";
import { Panel } from "../common/panel";
import { TableDownloadButtons } from "../common/table-download-buttons";
import { ReportView } from "../report/report-view";
import { part } from "../state/parts";
import { DriftPanel } from "./drift-panel";
import { DropZone } from "./drop-zone";
import { DATE_ORDERS, ReportFields } from "./report-fields";
import { changeReport, type Scored, scoreDropped, stopScoring, useScoring } from "./scoring";
import "./score-file.css";

interface Props {
  /** The model that the worker has open. */
  model: ModelView;
  /** More ways to pick a file, and what to do about drift: a shared model has neither. */
  sources?: ReactNode;
  remedy?: ReactNode;
}

/** From a dropped file to its scored copy, its report and its drift check. It needs no training data. */
export function ScoreFile({ model, sources, remedy }: Props): ReactNode {
  const scored = useScoring((state) => state.scored);
  const choices = useScoring((state) => state.choices);
  const analysis = useScoring((state) => state.analysis);
  const isBusy = useScoring((state) => state.busy !== null);
  const drift = analysis && <DriftPanel drift={analysis.drift}>{remedy}</DriftPanel>;
  const isDriftUrgent = analysis?.drift.verdict === "retrain";
  return (
    <>
      <div className="score-file">
        <Panel
          title="Score a file"
          caption="Every row gets a prediction, and the file a report. It never leaves this device."
        >
          <Intake isCompact={scored !== null}>{sources}</Intake>
          <Status />
          {scored && <Download scored={scored} />}
          {scored && choices && (
            <ReportFields classes={model.classes} scored={scored} choices={choices} analysis={analysis} />
          )}
          {analysis?.dates.ambiguous && !analysis.dates.order && (
            <div className="note">
              <b>The dates can be read in two ways. Which is right?</b>
              {DATE_ORDERS.map(({ value, label }) => (
                <button key={value} type="button" onClick={() => changeReport({ dateOrder: value })}>
                  {label}
                </button>
              ))}
            </div>
          )}
        </Panel>
      </div>
      {analysis && (
        <div className="stack" aria-busy={isBusy}>
          {isDriftUrgent && drift}
          <ReportView report={analysis.report} />
          {!isDriftUrgent && drift}
        </div>
      )}
    </>
  );
}

function Intake({ isCompact, children }: { isCompact: boolean; children: ReactNode }): ReactNode {
  return (
    <DropZone isCompact={isCompact} onFiles={scoreDropped}>
      <p>
        <b>Drop {isCompact ? "another" : "a"} file here</b>
        {!isCompact && (
          <small>
            CSV, Excel, JSON or Parquet, with a column of texts. Dates, brands and labels are used if it has them.
          </small>
        )}
      </p>
      <div className="buttons">
        <FileButton className={isCompact ? undefined : "primary"} onFiles={scoreDropped}>
          Choose a file to score
        </FileButton>
        {children}
      </div>
    </DropZone>
  );
}

function Status(): ReactNode {
  const busy = useScoring((state) => state.busy);
  const outcome = useScoring((state) => state.outcome);
  if (outcome) {
    return (
      <p className={outcome.isError ? "note problem" : "note"} role={outcome.isError ? "alert" : "status"}>
        {outcome.message}
      </p>
    );
  }
  if (!busy) return null;
  const { label, progress } = busy;
  return (
    <div className="note score-progress">
      <span role="status">{label}</span>
      {progress && <span className="figure">{counted(progress.rows, "row")}</span>}
      <progress aria-label={label} value={progress && progress.share < 1 ? progress.share : undefined} />
      <button type="button" onClick={stopScoring}>
        Stop
      </button>
    </div>
  );
}

function Download({ scored }: { scored: Scored }): ReactNode {
  const { file, rows, trainedOn, unsure, sureFrom, notes } = scored;
  return (
    <div className="score-result">
      <p role="status">
        <b>
          Scored {counted(rows, "row")} of {quoted(file.name)}.
        </b>{" "}
        {trainedOn > 0 &&
          `The model may have trained on ${count(trainedOn)} of them, so those are no evidence of its accuracy. `}
        {`It is under ${percent(sureFrom)} sure of ${counted(unsure, "row")}, counting any of mostly unknown words. Their verdict is “unsure”. `}
        {notes.join(" ")}
      </p>
      <TableDownloadButtons key={file.name} isPrimary createDownload={(format) => part("use").exportScoredFile(format)}>
        Download the scored file
      </TableDownloadButtons>
    </div>
  );
}
