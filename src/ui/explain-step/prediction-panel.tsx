import type { ReactNode } from "react";
import type { Prediction } from "../../lab/session";
import { ClassBars } from "../common/class-bars";
import { isNeutral } from "../common/class-colours";
import { ClassName } from "../common/class-name";
import { percent, quoted } from "../common/format";
import { Panel } from "../common/panel";
import { changeCaption, points } from "./captions";
import type { Answers } from "./use-answers";

const MAX_BARS = 8;

interface Props {
  title: string;
  classes: string[];
  answers: Answers;
  empty: boolean;
}

export function PredictionPanel({ title, classes, answers, empty }: Props): ReactNode {
  const { prediction, before, error, stale } = answers;
  return (
    <Panel title={title}>
      <div className="stack answer" aria-busy={stale} aria-live="polite">
        {error && <p className="problem">{error}</p>}
        {prediction?.verdict === "cannot-judge" && (
          <div>
            <p className="verdict">Cannot judge</p>
            <p className="caption">
              {empty
                ? "There is no text yet."
                : "The model knows almost none of these words, so any answer would be a guess."}
            </p>
          </div>
        )}
        {prediction && prediction.verdict !== "cannot-judge" && (
          <Verdict
            classes={classes}
            prediction={prediction}
            before={before?.verdict === "cannot-judge" ? undefined : before}
          />
        )}
      </div>
    </Panel>
  );
}

function Verdict(props: { classes: string[]; prediction: Prediction; before?: Prediction }): ReactNode {
  const { classes, prediction, before } = props;
  const { label, probabilities, verdict, outOfVocabulary, unreadFrom } = prediction;
  const bars = classes.map((name, c) => ({
    name,
    length: probabilities[c],
    figure: percent(probabilities[c], 1),
    change: before && probabilities[c] - before.probabilities[c],
  }));
  const likeliest = bars.toSorted((a, b) => b.length - a.length).slice(0, MAX_BARS);
  const shown = bars.length > MAX_BARS ? likeliest : bars;
  const runnerUp = likeliest[likeliest[0].name === label ? 1 : 0];
  let standing = `It puts the chance of ${quoted(label)} at ${bars[classes.indexOf(label)].figure}.`;
  if (outOfVocabulary) {
    standing = "Most of this text is words that the model never learnt, so these chances mean little.";
  } else if (runnerUp.length > probabilities[classes.indexOf(label)]) {
    standing = `${quoted(runnerUp.name)} is likelier, but the model favours rarer classes, so as to miss fewer of them.`;
  } else if (verdict === "unsure") {
    standing = `No class stands out: ${quoted(runnerUp.name)} is possible too.`;
  }
  return (
    <>
      <p className="verdict">
        {verdict === "unsure" && "Unsure, leaning "}
        <ClassName classes={classes} name={label} />
      </p>
      <div className="moving-bars">
        <ClassBars label="Probabilities" classes={classes} bars={shown} />
        {before && (
          <ul className="changes" aria-label="Change, in percentage points">
            {shown.map(({ name, change = 0 }) => (
              <li key={name} className="figure">
                <span className="visually-hidden">{name} </span>
                {points(change)}
              </li>
            ))}
          </ul>
        )}
      </div>
      <p className="caption">
        {before ? changeCaption(classes, before, prediction) : standing}
        {bars.length > MAX_BARS && ` These are the likeliest ${MAX_BARS} of ${bars.length} classes.`}
        {classes.length === 2 &&
          !classes.some(isNeutral) &&
          " This model knows no neutral: it must pick one of its two classes."}
        {unreadFrom !== null && " The text is longer than the model reads; the unread end is in small grey type below."}
      </p>
    </>
  );
}
