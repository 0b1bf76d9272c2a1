import { type ReactNode, useEffect } from "react";
import { MOST_TEXTS } from "../../basics/distilling";
import { FileButton } from "../common/file-button";
import { count, quoted } from "../common/format";
import { NumberField } from "../common/number-field";
import { Panel } from "../common/panel";
import { SelectField } from "../common/select-field";
import { steer } from "../state/run-actions";
import { loadCatalog } from "../state/setup";
import { type LoadedData, type PageModel, showError, useLab } from "../state/store";
import { DropZone } from "../use-step/drop-zone";
import { BeforeAndAfter } from "./before-and-after";
import { chooseUnlabelled, distil, useDistilling } from "./store";

/** For an encoder, the way to a student. For a student, what came of it. */
export function DistilPanel({ model }: { model: PageModel }): ReactNode {
  const { report } = model;
  useEffect(() => void loadCatalog().catch(showError), []);
  const isEncoder = useLab(({ catalog }) => catalog?.models.find(({ id }) => id === report.model)?.pretrained);
  const isAtWork = useLab(({ run }) => run?.job === "Distilling");
  const data = useLab(({ data }) => model.trainedOn ?? (data?.summary.problem === null ? data : null));
  const outcome = useDistilling((state) => state.outcome);
  const { distilled } = report;
  if (distilled?.figures) return <BeforeAndAfter report={report} distilled={distilled} figures={distilled.figures} />;
  if (!isEncoder && report.settings.quality !== "best") return null;
  return (
    <Panel
      title="Distil it into a small model"
      caption="This model, the teacher, labels more of your texts. A small, fast student learns from them, and fits in a link."
    >
      {isAtWork ? (
        <Working />
      ) : data && report.rows.test > 0 ? (
        <Form data={data} />
      ) : (
        <p className="note">
          {report.rows.test > 0
            ? "First open the labelled data that this model was tested on: a student is tested on the same texts."
            : "First open labelled data with the same classes and use this classifier again: a student is tested on the same texts as its teacher."}
        </p>
      )}
      {outcome && (
        <p className={outcome.isError ? "note problem" : "note"} role={outcome.isError ? "alert" : "status"}>
          {outcome.message}
        </p>
      )}
    </Panel>
  );
}

function Form({ data }: { data: LoadedData }): ReactNode {
  const { chosen, mostTexts } = useDistilling();
  const isRunning = useLab(({ run }) => run !== null);
  return (
    <>
      <DropZone isCompact onFiles={chooseUnlabelled}>
        <p>
          <b>{chosen ? <bdi>{chosen.file.name}</bdi> : "Drop a file of unlabelled texts here"}</b>
          <small>
            {chosen
              ? chosen.firstText && `Its first text: ${quoted(chosen.firstText)}`
              : "Thousands of texts like your labelled ones work best."}
          </small>
        </p>
        <FileButton onFiles={chooseUnlabelled}>{chosen ? "Choose other texts" : "Choose unlabelled texts"}</FileButton>
      </DropZone>
      {chosen && (
        <>
          <div className="fields">
            {chosen.columns.length > 1 && (
              <SelectField
                label="Column of unlabelled texts"
                options={chosen.columns.map((name) => ({ value: name, label: name }))}
                value={chosen.textColumn}
                onChange={(column) => chooseUnlabelled([chosen.file], column)}
              />
            )}
            <NumberField
              label="Most texts to label"
              hint="A larger file is sampled."
              value={mostTexts}
              min={1}
              max={MOST_TEXTS}
              whole
              onChange={(most) => useDistilling.setState({ mostTexts: most })}
            />
          </div>
          <div className="buttons">
            <button type="button" className="primary" disabled={isRunning} onClick={() => distil(data)}>
              Distil
            </button>
            <small>The student becomes the model in use. The library keeps these texts with it, on this device.</small>
          </div>
        </>
      )}
    </>
  );
}

function Working(): ReactNode {
  const { phase = "Getting ready", labelled } = useDistilling((state) => state.progress) ?? {};
  const isStopping = useLab(({ run }) => run?.status === "stopping");
  return (
    <div className="note score-progress">
      <span role="status">{phase}</span>
      {labelled && (
        <span className="figure">
          {count(labelled.done)} of {count(labelled.total)}
        </span>
      )}
      <progress aria-label={phase} value={labelled && labelled.done / labelled.total} />
      <button type="button" disabled={isStopping} onClick={() => steer("stop")}>
        {labelled ? "Stop, and use the texts so far" : "Stop"}
      </button>
    </div>
  );
}
