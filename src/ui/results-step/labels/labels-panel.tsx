import { type ReactNode, useMemo } from "react";
import type { RunReport } from "../../../lab/session";
import type { CorrectionStatus } from "../../../lab/session/understand";
import type { Correction } from "../../../lab/understand/types";
import { counted } from "../../common/format";
import { Panel } from "../../common/panel";
import { TableDownloadButtons } from "../../common/table-download-buttons";
import { TrainButton } from "../../common/train-button";
import { useLatest } from "../../common/use-latest";
import { part } from "../../state/parts";
import { train } from "../../state/run-actions";
import { loadCatalog } from "../../state/setup";
import { type LoadedData, type PageModel, readingOf, showError, useLab } from "../../state/store";
import { setUpRun } from "../../train-step/recipes";
import { changeCaption, suspectsCaption } from "../captions";
import { Working } from "../working";
import { checkLabels, exportCorrectedFile, stopCheck, undoCorrections, useLabelCheck } from "./store";
import { SuspectList } from "./suspect-list";
import "./labels.css";

const NO_CORRECTIONS: Correction[] = [];
const TITLE = "Likely wrong labels";
const METHOD =
  "Five quick linear models each judge a fifth of the training rows, which they never saw (out-of-fold predictions). Where one is sure of another class, the label is worth a second look.";

export function LabelsPanel({ model, trainedOn }: { model: PageModel; trainedOn: LoadedData }): ReactNode {
  const { report } = model;
  const data = useLab((state) => state.data);
  const subject = JSON.stringify([readingOf(trainedOn), report.seed, report.rows]);
  const check = useLabelCheck((state) => (state.check?.subject === subject ? state.check : null));
  if (!data || readingOf(data) !== readingOf(trainedOn)) {
    return (
      <Panel
        title={TITLE}
        caption="The open data is not what this model learnt from, so its labels cannot be put right here."
      >
        <div className="buttons">
          <TrainButton quiet>Train on the open data</TrainButton>
        </div>
      </Panel>
    );
  }
  const corrections = data.summary.corrections ?? NO_CORRECTIONS;
  const learnt = trainedOn.summary.corrections ?? [];
  const start = (): Promise<void> => checkLabels(subject, learnt.length === 0 ? report : undefined);
  return (
    <div className="label-columns">
      <Panel title={TITLE} caption={check?.result ? suspectsCaption(check.result) : METHOD}>
        {check?.result ? (
          <SuspectList model={model} check={check} result={check.result} corrections={corrections} />
        ) : (
          <>
            {check && <Working doing="Checking the labels" share={check.share || undefined} />}
            <div className="buttons">
              <button type="button" onClick={check ? stopCheck : start}>
                {check ? "Stop checking" : "Look for wrong labels"}
              </button>
            </div>
          </>
        )}
      </Panel>
      <Corrections corrections={corrections} report={report} change={changeCaption(check?.before, report)} />
    </div>
  );
}

interface CorrectionsProps {
  corrections: Correction[];
  report: RunReport;
  /** What they did to its score. */
  change: string;
}

const fetchCorrectionStatus = (): Promise<CorrectionStatus> => part("understand").getCorrectionStatus();

/** Trains the model in use, which may not be the one that the Train step has set up. */
async function trainAgain(): Promise<void> {
  const { model, setup } = useLab.getState();
  if (model) setUpRun(await loadCatalog(), model.report, (model.replay ?? setup).testShare);
  await train();
}

function describeStatus({ trainingRowCount, isModelCurrent }: CorrectionStatus, total: number, change: string): string {
  if (!isModelCurrent) return "Train again for the model to learn from that.";
  if (trainingRowCount === 0) return "No training row has changed class, so the model has nothing new to learn.";
  const subset = trainingRowCount < total ? ` to ${counted(trainingRowCount, "training row")}` : "";
  return `This model learnt from your corrections${subset}.${change}`;
}

function Corrections({ corrections, report, change }: CorrectionsProps): ReactNode {
  const files = [...new Set(corrections.map(({ file }) => file))];
  const request = useMemo(() => ({ corrections, report }), [corrections, report]);
  const response = useLatest(request, fetchCorrectionStatus);
  const isLearnt = response?.value?.isModelCurrent ?? true;
  const state =
    response?.value && response.question === request ? describeStatus(response.value, corrections.length, change) : "";
  const undo = corrections.length > 0 && (
    <button type="button" className="link" onClick={() => undoCorrections(corrections)}>
      Undo all
    </button>
  );
  return (
    <Panel
      title="Your corrections"
      caption={corrections.length > 0 ? `${counted(corrections.length, "label")} changed. ${state}` : "None yet."}
      tools={undo}
    >
      {!isLearnt && (
        <div className="buttons">
          <TrainButton onTrain={() => trainAgain().catch(showError)}>Train again</TrainButton>
        </div>
      )}
      {files.map((file) => (
        <TableDownloadButtons key={file} createDownload={(format) => exportCorrectedFile(file, format)}>
          Download {files.length > 1 ? <bdi>{file}</bdi> : "the corrected file"}
        </TableDownloadButtons>
      ))}
      <small>
        Corrections change what a model learns from, never what it is tested against: the test rows stay the same, with
        the file’s own labels, so scores before and after can be compared.
      </small>
      <small>
        The download has every row and column of your file. Opened as new data, its corrected rows may become test rows,
        and agreeing with a model there raises the score without making it better.
      </small>
    </Panel>
  );
}
