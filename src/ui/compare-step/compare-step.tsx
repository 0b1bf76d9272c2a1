import { type ReactNode, useEffect } from "react";
import { Choice } from "../common/choice";
import { FileButton } from "../common/file-button";
import { StepHeading } from "../common/step-heading";
import { loadCatalog } from "../state/setup";
import { showError, useLab } from "../state/store";
import { compare, testOnFiles } from "./actions";
import { CompareSetup } from "./compare-setup";
import { openSettings } from "./open-settings";
import { OtherFileTest } from "./other-file";
import { OutcomePanels } from "./outcome";
import { type CompareState, type Kind, useCompare } from "./store";
import "../train-step/train.css";
import "./compare.css";

const QUESTIONS: Record<CompareState["question"], { label: string; title: string; lead: string; action: string }> = {
  leaderboard: {
    label: "Models",
    title: "Which model is best?",
    lead: "Each learns from the same rows and is tested on the same rows, and every gap is checked against luck.",
    action: "Compare",
  },
  ablation: {
    label: "Ablation",
    title: "Which parts matter?",
    lead: "One model is trained again and again, each time with one part switched.",
    action: "Run the ablation",
  },
  sweep: {
    label: "Sweep",
    title: "Which value is best?",
    lead: "Values of one setting are tried on the validation rows. Only the winner sees the test rows.",
    action: "Run the sweep",
  },
  "learning-curve": {
    label: "Learning curve",
    title: "Would more labels help?",
    lead: "One model is trained on more and more of your rows, and tested on the same ones.",
    action: "Draw the curve",
  },
  "cross-domain": {
    label: "Another file",
    title: "Does it work elsewhere?",
    lead: "The model in use is tested on every row of another labelled file.",
    action: "Choose a file",
  },
};
const OPTIONS = Object.entries(QUESTIONS).map(([value, { label }]) => ({
  value: value as keyof typeof QUESTIONS,
  label,
}));

export default function CompareStep(): ReactNode {
  const question = useCompare((state) => state.question);
  const busy = useLab(({ run }) => run !== null);
  const hasModel = useLab(({ model }) => model !== null);
  const usable = useLab(({ data }) => data?.summary.problem === null);
  useEffect(() => {
    loadCatalog().catch(showError);
  }, []);

  const { title, lead, action } = QUESTIONS[question];
  const ask = (asked: typeof question): void =>
    useCompare.setState(({ outcomes }) => ({ question: asked, setupOpen: !outcomes[asked as Kind] }));
  return (
    <>
      <StepHeading title={title} lead={lead}>
        {question === "cross-domain" ? (
          <FileButton className="primary" disabled={busy || !hasModel} onFiles={testOnFiles}>
            {action}
          </FileButton>
        ) : (
          <>
            <FileButton accept=".json" disabled={busy || !usable} onFiles={openSettings}>
              Open settings
            </FileButton>
            <button type="button" className="primary" disabled={busy || !usable} onClick={() => compare(question)}>
              {action}
            </button>
          </>
        )}
      </StepHeading>
      <div className="questions">
        <Choice label="Question" options={OPTIONS} value={question} onChange={ask} />
      </div>
      {question === "cross-domain" ? <OtherFileTest /> : <Comparing key={question} kind={question} />}
    </>
  );
}

function Comparing({ kind }: { kind: Kind }): ReactNode {
  const catalog = useLab((state) => state.catalog);
  const problem = useLab(({ data }) => (data ? data.summary.problem : "Open a labelled file in the Data step first."));
  const outcome = useCompare(({ outcomes }) => outcomes[kind]);
  return (
    <>
      {problem ? <p className="note">{problem}</p> : catalog && <CompareSetup kind={kind} catalog={catalog} />}
      {outcome && <OutcomePanels key={outcome.id} outcome={outcome} />}
    </>
  );
}
