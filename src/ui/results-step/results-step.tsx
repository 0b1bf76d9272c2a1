import type { ReactNode } from "react";
import { describeExcludedCopies, describeLeakage } from "../../basics/leakage-warnings";
import { describeUntestedModel } from "../../basics/untested-model";
import { counted } from "../common/format";
import { ModelOrigin } from "../common/model-origin";
import { Panel } from "../common/panel";
import { StepHeading } from "../common/step-heading";
import { goTo } from "../state/navigation";
import type { PageModel } from "../state/store";
import { ClassTable } from "./class-table";
import { ConfusionPanel } from "./confusion-panel";
import { Explorer } from "./explorer";
import { Scores } from "./scores";
import "./results.css";

export default function ResultsStep({ model }: { model: PageModel }): ReactNode {
  const { rows } = model.report;
  const scored = `${model.trainedOn ? "Scored" : "Scores recorded"} on ${counted(rows.test, "test text")}`;
  const lead = (
    <>
      <ModelOrigin model={model} /> {rows.test > 0 && `${scored}${rows.train > 0 ? ", kept apart from training" : ""}.`}
    </>
  );
  return (
    <>
      <StepHeading title="How well it does" lead={lead}>
        <button type="button" className="primary" onClick={() => goTo("explain")}>
          Try your own text
        </button>
      </StepHeading>
      {rows.test > 0 ? (
        <Results model={model} />
      ) : (
        <p className="note">{describeUntestedModel(model.report)} Compare can test it on a labelled file.</p>
      )}
    </>
  );
}

function Results({ model }: { model: PageModel }): ReactNode {
  const { evaluation, rows } = model.report;
  const exclusionNote = describeExcludedCopies(rows);
  const unseen = evaluation.classes.slice(model.classes.length);
  return (
    <>
      {describeLeakage(rows).map((warning) => (
        <p key={warning} className="note">
          {warning}
        </p>
      ))}
      {exclusionNote && <p className="note">{exclusionNote}</p>}
      {unseen.length > 0 && (
        <p className="note">Training never saw {unseen.join(", ")}. Those test texts count as mistakes.</p>
      )}
      <Scores evaluation={evaluation} />
      {model.trainedOn ? <Explorer model={model} trainedOn={model.trainedOn} /> : <WithoutRows model={model} />}
    </>
  );
}

function WithoutRows({ model: { report, classes } }: { model: PageModel }): ReactNode {
  return (
    <div className="columns">
      <div className="stack">
        <ConfusionPanel evaluation={report.evaluation} classes={classes} />
        <ClassTable evaluation={report.evaluation} classes={classes} />
      </div>
      <Panel title="Texts">
        <p className="note">
          This model was reopened, and a model holds its scores but none of your rows, so there are no texts to list.
          Weak spots, words, confidence and wrong labels need those rows too: open the data and train to see them. You
          can still type a text in Explain.
        </p>
      </Panel>
    </div>
  );
}
