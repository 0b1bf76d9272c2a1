import { lazy, type ReactNode, Suspense, useMemo, useState } from "react";
import type { BackendChoice, TrainingSummary } from "../../lab/session";
import { BACKEND_LABELS, BACKEND_PHRASES } from "../common/backend-labels";
import { Choice } from "../common/choice";
import { download } from "../common/download";
import { Facts } from "../common/facts";
import { count, duration, percent, score } from "../common/format";
import { ModelOrigin } from "../common/model-origin";
import { Panel } from "../common/panel";
import { type MemberCurves, memberCurves } from "../state/curve";
import { part } from "../state/parts";
import { type LiveRun, type PageModel, showError, useLab } from "../state/store";
import { accuracyCaption, lossCaption } from "./captions";
import { FirstExplanation } from "./first-explanation";
import { loadCharts } from "./load-charts";

const CurveChart = lazy(loadCharts);

const ENDINGS: Record<TrainingSummary["endedBy"], string> = {
  epochs: "It ran all its epochs",
  patience: "It ended when validation stopped improving",
  convergence: "It ended when more epochs would have changed nothing",
  user: "You stopped it",
  divergence: "It ended when its loss stopped being a number",
  budget: "It ended when its time was up",
};
const NO_CURVES: MemberCurves = { training: [], validation: [] };

/** The run in progress, or else the one behind the model in use. */
export function RunPanel(): ReactNode {
  const run = useLab((state) => state.run);
  const model = useLab((state) => state.model);
  const recorded = useMemo(() => memberCurves(model?.report.training.curve ?? []), [model?.report]);
  if (run && run.job !== "Training")
    return (
      <p className="note">
        The {run.job === "Distilling" ? "Use" : "Compare"} step is at work. You can train when it ends.
      </p>
    );
  if (run) {
    const bestEpoch = run.progress?.bestEpoch ?? null;
    return <Run summary={<Live run={run} />} members={run.curves} lastBestEpoch={bestEpoch} backend={run.backend} />;
  }
  if (!model) return null;
  if (model.report.rows.train === 0) {
    return (
      <p className="note">
        <span>
          <ModelOrigin model={model} /> It is a pretrained classifier, used as it is, so it has no training curve.
        </span>
      </p>
    );
  }
  const { bestEpoch, members } = model.report.training;
  const summary = (
    <div className="columns outcome-of-run">
      <Finished model={model} />
      {model.trainedOn && <FirstExplanation key={model.id} model={model} />}
    </div>
  );
  return (
    <Run
      summary={summary}
      members={recorded}
      lastBestEpoch={bestEpoch}
      ended={members}
      backend={model.report.backend}
      scoringBackend={model.report.scoringBackend}
    />
  );
}

interface RunProps {
  summary: ReactNode;
  members: MemberCurves[];
  lastBestEpoch: number | null;
  ended?: TrainingSummary["members"];
  backend?: BackendChoice;
  scoringBackend?: BackendChoice;
}

/** The charts follow the member that is training, until the user picks one. */
function Run({ summary, members, lastBestEpoch, ended, backend, scoringBackend }: RunProps): ReactNode {
  const [picked, setPicked] = useState<string>();
  const last = members.at(-1) ?? NO_CURVES;
  const curves = members.find(({ member }) => member === picked) ?? last;
  const bestEpoch =
    ended?.find(({ name }) => name === curves.member)?.bestEpoch ?? (curves === last ? lastBestEpoch : null);
  const names = members.flatMap(({ member }) => (member ? [{ value: member, label: member }] : []));
  const chart = (measure: "loss" | "accuracy"): ReactNode => (
    <div className="curve">
      <Suspense>
        <CurveChart measure={measure} curves={curves} bestEpoch={bestEpoch} />
      </Suspense>
    </div>
  );
  const legend = (
    <span className="curve-legend">
      <span className="training">training</span>
      <span className="validation">validation</span>
    </span>
  );
  return (
    <>
      {summary}
      {curves.member && (
        <div className="buttons members">
          Curves of <Choice label="Member" options={names} value={curves.member} onChange={setPicked} />
        </div>
      )}
      <div className="columns curves">
        <Panel title="Loss" tools={legend}>
          {chart("loss")}
          <p className="caption">{lossCaption(curves, bestEpoch)}</p>
        </Panel>
        <Panel title="Accuracy" tools={legend}>
          {chart("accuracy")}
          <p className="caption">{accuracyCaption(curves, bestEpoch)}</p>
        </Panel>
      </div>
      <p className="caption">
        The model learns from the <b>training</b> texts. The <b>validation</b> texts are held back, like a mock exam, to
        see how it does on texts that are new to it. An <b>epoch</b> is one pass over all the training texts, and the{" "}
        <b>weights</b> are the numbers that it learns. The <b>test</b> texts are the real exam, used only at the end.
      </p>
      <BackendNote choice={backend} scoring={scoringBackend} />
    </>
  );
}

function Live({ run: { status, phase, progress, curves, interim, notices } }: { run: LiveRun }): ReactNode {
  const member = progress?.point.member;
  const accuracy = curves.at(-1)?.validation.at(-1)?.validationAccuracy;
  const captions = {
    running: phase
      ? `${phase}…`
      : `${member ? `${member} is learning` : "Learning"}. You can switch tabs, or stop at any time and keep the best weights so far.`,
    paused: "Paused. Nothing is lost.",
    stopping: "Stopping, and testing the best weights so far…",
  };
  return (
    <Panel title="Training" caption={captions[status]}>
      <Facts
        facts={{
          [progress ? `Epoch, of at most ${progress.maxEpochs}` : "Epoch"]: progress?.point.epoch.toFixed(2) ?? "–",
          "Validation accuracy": accuracy === undefined ? "–" : percent(accuracy, 1),
          "Rows a second": progress ? count(progress.rowsPerSecond) : "–",
          [member ? `Time left for ${member}` : "Time left, roughly"]:
            progress && !phase ? duration(progress.secondsLeft) : "–",
        }}
      />
      {interim && <Interim {...interim} />}
      <Notices notices={notices} />
    </Panel>
  );
}

function Interim({ model, evaluation: { macroF1, accuracy, majority } }: NonNullable<LiveRun["interim"]>): ReactNode {
  const name = useLab(({ catalog }) => catalog?.models.find(({ id }) => id === model)?.name ?? model);
  return (
    <p className="note" role="status">
      <span>
        <b>A first result: macro-F1 {score(macroF1.value)}</b> (95% interval {score(macroF1.low)} to{" "}
        {score(macroF1.high)}; majority class {score(majority.macroF1)}) and accuracy {percent(accuracy.value, 1)}, from{" "}
        {name} alone on the test texts. The rest of the blend is still to come.
      </span>
    </p>
  );
}

function Notices({ notices = [] }: { notices?: string[] }): ReactNode {
  return notices.length > 0 && <p className="note">{notices.join(" ")}</p>;
}

function ending({ endedBy, bestEpoch, members }: TrainingSummary): string {
  if (!members) return `${ENDINGS[endedBy]}; the weights kept are from epoch ${Number(bestEpoch.toFixed(2))}.`;
  const shares = members.map(({ name, share }) => `${name} ${percent(share)}`).join(", ");
  return `${endedBy === "user" ? `${ENDINGS.user}. ` : ""}The blend, weighed on validation rows: ${shares}.`;
}

function Finished({ model }: { model: PageModel }): ReactNode {
  const { report, replay } = model;
  const { training, evaluation, seconds } = report;
  const caption = (
    <>
      <ModelOrigin model={model} /> {ending(training)}
    </>
  );
  const settings = replay && (
    <button
      type="button"
      className="link"
      title="As JSON, which this page opens and the command line replays"
      onClick={() => part("compare").runPlanFile(report, replay.testShare, replay.read).then(download, showError)}
    >
      Download its settings
    </button>
  );
  return (
    <Panel title="Trained" caption={caption} tools={settings}>
      <Facts
        facts={{
          "Test macro-F1": score(evaluation.macroF1.value),
          "Test accuracy": percent(evaluation.accuracy.value, 1),
          "Rows a second": count(training.rowsPerSecond),
          "Time taken": duration(seconds),
        }}
      />
      <p className="caption">
        Always giving the commonest answer gets {percent(evaluation.majority.accuracy)} right. <b>Macro-F1</b> runs from
        0 to 1 and counts every class equally.
      </p>
      <Notices notices={training.notices} />
    </Panel>
  );
}

function BackendNote({ choice, scoring }: { choice?: BackendChoice; scoring?: BackendChoice }): ReactNode {
  return (
    <p className="caption backend">
      {choice ? (
        <>
          <b>{BACKEND_LABELS[choice.name]}</b> ({choice.detail}). {choice.reason}
          {scoring && ` The test texts were scored on ${BACKEND_PHRASES[scoring.name]}.`}
          {scoring && scoring.name !== choice.name && ` ${scoring.reason}`}
        </>
      ) : (
        "Choosing a back end…"
      )}
    </p>
  );
}
