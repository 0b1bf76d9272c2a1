import { type ReactNode, useState } from "react";
import { ClassBars } from "../common/class-bars";
import { percent } from "../common/format";
import { PaintedText } from "../common/painted-text";
import { Panel } from "../common/panel";
import { startLesson } from "./lesson";
import recording from "./recording.json";

const WIDTH = 400;
const HEIGHT = 70;
const AXIS_WIDTH = 36;

/** A recorded run, shown while the engine has yet to be downloaded. */
export function Example(): ReactNode {
  const [index, setIndex] = useState(0);
  const example = recording.examples[index];
  const classes = example.classes.map(({ label }) => label);
  const bars = example.probabilities.map((length, c) => ({ name: classes[c], length, figure: percent(length, 1) }));
  const next = (
    <button type="button" className="link" onClick={() => setIndex((index + 1) % recording.examples.length)}>
      Another text
    </button>
  );
  return (
    <div className="example">
      <Panel title="What you get" tools={next}>
        <PaintedText key={index} text={example.text} explanation={example} explained={classes.indexOf(example.label)} />
        <ClassBars label="The example's probabilities" classes={classes} bars={bars} />
        <figure>
          <LearningCurve />
          <figcaption className="caption">
            Recorded from a BiLSTM learning the sample. It then got {percent(recording.testAccuracy)} of unseen texts
            right.
          </figcaption>
        </figure>
        <div className="buttons">
          <button type="button" onClick={startLesson}>
            Watch a model learn
          </button>
          <small>A five-minute lesson, live in this tab</small>
        </div>
      </Panel>
    </div>
  );
}

function LearningCurve(): ReactNode {
  const [lastEpoch] = recording.curve[recording.curve.length - 1];
  const x = (epoch: number): number => AXIS_WIDTH + (epoch / lastEpoch) * (WIDTH - AXIS_WIDTH);
  const y = (accuracy: number): number => 2 * (1 - accuracy) * HEIGHT;
  return (
    <svg viewBox={`0 -8 ${WIDTH} ${HEIGHT + 16}`} role="img" aria-label="Validation accuracy during training">
      {[0.5, 0.75, 1].map((level) => (
        <g key={level}>
          <line x1={AXIS_WIDTH} x2={WIDTH} y1={y(level)} y2={y(level)} />
          <text y={y(level) + 4}>{percent(level)}</text>
        </g>
      ))}
      <polyline pathLength={1} points={recording.curve.map(([epoch, value]) => `${x(epoch)},${y(value)}`).join(" ")} />
    </svg>
  );
}
