import type { CSSProperties, ReactNode } from "react";
import type { Evaluation, Score } from "../../lab/session";
import { percent, quoted, score } from "../common/format";
import { Panel } from "../common/panel";
import { againstBaseline } from "./captions";

export function Scores({
  evaluation: { macroF1, accuracy, majority, perClass },
}: {
  evaluation: Evaluation;
}): ReactNode {
  const always = `always answering ${quoted(majority.label)}`;
  const absent = perClass.filter(({ support }) => support === 0).map(({ label }) => quoted(label));
  const leftOut = absent.length > 0 ? ` No test text is ${absent.join(" or ")}, so the average leaves that out.` : "";
  return (
    <>
      <div className="columns">
        <Panel
          title="Macro-F1"
          caption={`Every class counts equally: ${againstBaseline(macroF1, majority.macroF1)} ${always}.${leftOut}`}
        >
          <ScoreScale result={macroF1} baseline={majority.macroF1} format={score} />
        </Panel>
        <Panel
          title="Accuracy"
          caption={`${percent(accuracy.value)} of its answers are right: ${againstBaseline(accuracy, majority.accuracy)} ${always}.`}
        >
          <ScoreScale result={accuracy} baseline={majority.accuracy} format={(value) => percent(value, 1)} />
        </Panel>
      </div>
      <p className="caption">
        <b>F1</b> runs from 0 to 1, and is high when the model finds a class’s texts and few others; <b>macro-F1</b> is
        its average over the classes. The <b>95% interval</b> is where the score very likely lies on more texts like
        these; copies of a text, and rows that you keep together, count as one. The <b>majority class</b> is the
        commonest answer.
      </p>
    </>
  );
}

interface ScaleProps {
  result: Score;
  baseline: number;
  format(value: number): string;
}

function ScoreScale({ result: { value, low, high }, baseline, format }: ScaleProps): ReactNode {
  return (
    <div className="score">
      <strong>{format(value)}</strong>
      <span>This model</span>
      <span className="bar" style={{ "--amount": value, "--low": low, "--high": high } as CSSProperties}>
        <span className="interval" />
      </span>
      <small>
        95% interval {format(low)} to {format(high)}
      </small>
      <span>Majority class</span>
      <span className="bar baseline" style={{ "--amount": baseline } as CSSProperties} />
      <small>{format(baseline)}</small>
    </div>
  );
}
