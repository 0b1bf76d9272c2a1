import { lazy, type ReactNode, Suspense, useRef } from "react";
import { FileButton } from "../common/file-button";
import { count, counted } from "../common/format";
import { StepHeading } from "../common/step-heading";
import { TrainButton } from "../common/train-button";
import { ErrorBoundary } from "../error-boundary";
import { Intake, SAMPLE_CREDIT } from "../start/intake";
import { goTo } from "../state/navigation";
import { type LoadedData, sourceName, useLab } from "../state/store";
import { Balance } from "./balance";
import { Preview } from "./preview";
import { ReadingOptions } from "./reading-options";
import { Roles } from "./roles";
import { RowAccount } from "./row-account";
import "./data.css";

const Insight = lazy(() => import("./insight/insight"));

/** A list of panels, each of which takes the loaded data and changes it through `reread`. */
export default function DataStep({ data }: { data: LoadedData }): ReactNode {
  const { summary } = data;
  const catalog = useLab((state) => state.catalog);
  const insight = useRef<HTMLDivElement>(null);
  const lead = summary.problem
    ? `${counted(summary.rows, "row")} read.`
    : `${count(summary.usable)} labelled texts in ${counted(summary.classes.length, "class", "classes")}, ready to train on.`;
  return (
    <>
      <StepHeading
        title={data.isSample ? "Sample reviews" : sourceName(data.files)}
        lead={
          <>
            {data.isSample ? `${lead} From the ${SAMPLE_CREDIT}.` : lead}{" "}
            {!summary.problem && (
              <button type="button" className="link" onClick={() => insight.current?.scrollIntoView()}>
                See what is in them
              </button>
            )}
          </>
        }
      >
        <FileButton>Open other files</FileButton>
        <button type="button" disabled={summary.problem !== null} onClick={() => goTo("train")}>
          Choose a model
        </button>
        <TrainButton>Train</TrainButton>
      </StepHeading>
      {summary.problem && (
        <p className="note problem" role="alert">
          {summary.problem}
        </p>
      )}
      {summary.notes.length > 0 && (
        <ul className="note notes">
          {summary.notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
      <Preview data={data} />
      {summary.files.length > 1 && <Roles files={summary.files} />}
      <div className="columns">
        <Balance data={data} />
        <RowAccount summary={summary} />
      </div>
      <ReadingOptions data={data} />
      <details className="panel">
        <summary>Other ways to bring data</summary>
        <Intake />
      </details>
      <div ref={insight}>
        <Suspense>
          <ErrorBoundary>{catalog && !summary.problem && <Insight data={data} catalog={catalog} />}</ErrorBoundary>
        </Suspense>
      </div>
    </>
  );
}
