import { type ReactNode, useEffect, useMemo } from "react";
import { ModelOrigin } from "../common/model-origin";
import { StepHeading } from "../common/step-heading";
import { goTo } from "../state/navigation";
import type { PageModel } from "../state/store";
import { agreementCaption } from "./captions";
import { ExplanationPanels } from "./explanation-panels";
import { PredictionPanel } from "./prediction-panel";
import { SimilarTexts } from "./similar-texts";
import { TextPanel } from "./text-panel";
import { type Answers, useAnswers } from "./use-answers";
import { isEditOf, startFromHere, useRival, useWhatIf } from "./what-if";
import "./explain.css";

/** A text that is no edit of the original becomes the original, once it has been left alone for this long. */
const SETTLING_MS = 1000;

export default function ExplainStep({ model }: { model: PageModel }): ReactNode {
  const { text, strikes, original } = useWhatIf();
  const { rival } = useRival();
  const wording = useMemo(() => ({ text, struck: strikes.filter(({ struck }) => struck) }), [text, strikes]);
  const isEdit = useMemo(() => isEditOf(original.text, text), [original.text, text]);
  const changed = isEdit && (text !== original.text || wording.struck.length > 0);
  const before = useMemo(() => (changed ? { text: original.text, struck: [] } : undefined), [changed, original.text]);
  const own = useAnswers(model.id, wording, before);
  const other = useAnswers(rival, wording, before);
  const empty = text.trim() === "";

  // biome-ignore lint/correctness/useExhaustiveDependencies: each keystroke starts the wait again
  useEffect(() => {
    if (isEdit) return;
    const timer = setTimeout(startFromHere, SETTLING_MS);
    return () => clearTimeout(timer);
  }, [isEdit, text]);

  function panelsOf(classes: string[], answers: Answers, suffix = ""): ReactNode {
    return (
      <>
        <PredictionPanel title={`The model’s answer${suffix}`} classes={classes} answers={answers} empty={empty} />
        {!empty && <ExplanationPanels suffix={suffix} answer={answers.explained} wording={wording} />}
      </>
    );
  }

  return (
    <>
      <StepHeading title="Ask it why" lead={<ModelOrigin model={model} />}>
        <button type="button" className="primary" onClick={() => goTo("use")}>
          Keep this model
        </button>
      </StepHeading>
      <div className={rival ? "explain-columns two-models" : "explain-columns"}>
        <TextPanel model={model} changed={changed} />
        {rival && <p className="note">{agreementCaption(own.explained, other.explained)}</p>}
        <div className="model-column">
          {rival && <ModelTitle letter="A" model={model} />}
          {panelsOf(model.classes, own, rival && " (A)")}
        </div>
        {rival && (
          <div className="model-column">
            <ModelTitle letter="B" model={rival} />
            {panelsOf(rival.classes, other, " (B)")}
          </div>
        )}
      </div>
      {!empty && model.trainedOn !== null && model.report.rows.train > 0 && (
        <SimilarTexts model={model} wording={wording} />
      )}
    </>
  );
}

function ModelTitle({ letter, model }: { letter: string; model: { name: string; source: string } }): ReactNode {
  return (
    <p className="model-title">
      <b>
        {letter}: {model.name}
      </b>
      , from <bdi>{model.source}</bdi>
    </p>
  );
}
