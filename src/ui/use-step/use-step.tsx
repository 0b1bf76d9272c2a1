import type { ReactNode } from "react";
import { describeUntestedModel } from "../../basics/untested-model";
import { BACKEND_LABELS } from "../common/backend-labels";
import { Facts } from "../common/facts";
import { FileButton } from "../common/file-button";
import { count, duration, fileSize, percent, score } from "../common/format";
import { ModelOrigin } from "../common/model-origin";
import { Panel } from "../common/panel";
import { StepHeading } from "../common/step-heading";
import { DistilPanel } from "../distil/distil-panel";
import { distilledSentence } from "../distil/origin";
import { ModelKeeping, OtherModels } from "../library/other-models";
import { SharePanel } from "../share/share-panel";
import { MODEL_EXTENSION } from "../state/data-actions";
import { downloadModel } from "../state/model-actions";
import { type PageModel, useLab } from "../state/store";
import { Retrain } from "./retrain";
import { ScoreFile } from "./score-file";
import { scoreOpenFile } from "./scoring";
import "./use.css";

const MOST_OPEN_FILES = 3;

export default function UseStep({ model }: { model: PageModel }): ReactNode {
  return (
    <>
      <StepHeading title="Keep it and use it" lead={<ModelOrigin model={model} />}>
        <FileButton accept={MODEL_EXTENSION}>Open a saved model</FileButton>
        <button type="button" onClick={() => downloadModel(model)}>
          Download the model
        </button>
      </StepHeading>
      <ScoreFile model={model} sources={<OpenFiles />} remedy={<Retrain model={model} />} />
      <div className="stack use-rest">
        <DistilPanel model={model} />
        <SharePanel model={model} />
        <div className="columns">
          <ModelFile model={model} />
          <RunRecord model={model} />
        </div>
        <OtherModels />
      </div>
    </>
  );
}

function OpenFiles(): ReactNode {
  const data = useLab((state) => state.data);
  return data?.files.slice(0, MOST_OPEN_FILES).map((file) => (
    <button key={file.name} type="button" onClick={() => scoreOpenFile(data, file)}>
      Report on <bdi>{file.name}</bdi>
    </button>
  ));
}

function ModelFile({ model }: { model: PageModel }): ReactNode {
  const { evaluation, parameters, rows } = model.report;
  const scores = {
    "Test macro-F1": score(evaluation.macroF1.value),
    "Test accuracy": percent(evaluation.accuracy.value, 1),
  };
  return (
    <Panel
      title={model.file.name}
      caption={
        <>
          {rows.test === 0 && `${describeUntestedModel(model.report)} `}
          One file with the weights, the vocabulary and the scores, and none of your rows.{" "}
          <ModelKeeping model={model} />
        </>
      }
    >
      <Facts
        facts={{ ...(rows.test > 0 && scores), Parameters: count(parameters), "File size": fileSize(model.file.size) }}
      />
    </Panel>
  );
}

function RunRecord({ model: { report, classes } }: { model: PageModel }): ReactNode {
  const { rows, backend, seed, seconds, dataHash, labVersion, settings, distilled } = report;
  const caption = distilled
    ? `${distilledSentence(distilled)} Training on the labelled data alone gives another model.`
    : "The same data, settings, seed and back end make this model again.";
  return (
    <Panel title="How it was made" caption={caption}>
      <Record
        entries={{
          Classes: classes.join(", "),
          Texts: `${count(rows.train)} training, ${count(rows.validation)} validation, ${count(rows.test)} test`,
          "Back end": `${BACKEND_LABELS[backend.name]} (${backend.detail}), ${duration(seconds)}`,
          Seed: seed,
          "Data SHA-256": dataHash,
          "Lab version": labVersion,
        }}
      />
      <details>
        <summary>Every setting</summary>
        <Record entries={settings} />
      </details>
    </Panel>
  );
}

function Record({ entries }: { entries: object }): ReactNode {
  return (
    <dl className="record">
      {Object.entries(entries).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{String(value)}</dd>
        </div>
      ))}
    </dl>
  );
}
