import { type ReactNode, useState } from "react";
import type { Prediction } from "../../lab/session";
import { Panel } from "../common/panel";
import { useLatest } from "../common/use-latest";
import { PredictionPanel } from "../explain-step/prediction-panel";
import { useReport } from "../report/store";
import { part } from "../state/parts";
import type { PageModel } from "../state/store";
import { ScoreFile } from "../use-step/score-file";
import "../explain-step/explain.css";

const predict = (text: string): Promise<Prediction> => part("explain").predict({ text, struck: [] });

/** A box for a sentence, and a drop zone for the visitor's own file. */
export default function ModelTools({ model }: { model: PageModel }): ReactNode {
  const [text, setText] = useState("");
  const answer = useLatest(text, predict);
  const scored = useReport(({ report }) => report !== null);
  return (
    <>
      <div className="columns on-screen">
        <Panel title="Try a sentence" caption="The model answers as you type.">
          <textarea
            className="text"
            aria-label="Your text"
            dir="auto"
            rows={3}
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
        </Panel>
        <PredictionPanel
          title="The model’s answer"
          classes={model.classes}
          answers={{ prediction: answer?.value, error: answer?.error, stale: answer?.question !== text }}
          empty={!answer?.question.trim()}
        />
      </div>
      <div className={scored ? "stack" : "stack on-screen"}>
        <ScoreFile model={model} />
      </div>
    </>
  );
}
