import { type ReactNode, useState } from "react";
import type { Explanation } from "../../lab/session";
import type { Wording } from "../../lab/session/explain";
import { BACKEND_PHRASES } from "../common/backend-labels";
import { Choice } from "../common/choice";
import { classStyle } from "../common/class-colours";
import { ClassName } from "../common/class-name";
import { count, percent, quoted, signed } from "../common/format";
import { classFavoured, fullWeight, PaintedText } from "../common/painted-text";
import { Panel } from "../common/panel";
import { SelectField } from "../common/select-field";
import { fitInWords, limitInWords, strongestTokens, weightsCaption } from "./captions";
import { StrikableText } from "./strikable-text";
import type { Explained } from "./use-answers";
import { useWhatIf } from "./what-if";

const MAX_SIDE_BY_SIDE = 5;
const MAX_WORDS = 8;
/** More buttons than this would make typing slow. */
const MAX_STRIKABLE = 1000;

interface Props {
  /** Ends each title, to tell two models' panels apart. */
  suffix: string;
  answer?: Explained;
  /** What is being asked now. The answer may be to an earlier wording. */
  wording: Wording;
}

export function ExplanationPanels({ suffix, answer, wording }: Props): ReactNode {
  // A class chosen for one text does not carry over: the next text is explained for its own answer.
  const [chosen, setChosen] = useState<{ text: string; label: string }>();
  const { strikes } = useWhatIf();
  const explanation = answer?.value;
  const stale = answer?.question !== wording;
  if (!explanation) {
    return (
      <Panel title={`Why${suffix}`}>
        <p className={stale ? "caption" : "problem"}>{stale ? "Weighing the words…" : answer?.error}</p>
      </Panel>
    );
  }

  const { text } = answer.question;
  const classes = explanation.classes.map(({ label }) => label);
  const label = chosen?.text === text && classes.includes(chosen.label) ? chosen.label : explanation.prediction.label;
  const explained = classes.indexOf(label);
  const strikable = explanation.tokens.length <= MAX_STRIKABLE;
  const picker = { label: "Class to explain", value: label, onChange: (label: string) => setChosen({ text, label }) };
  const tools =
    classes.length > MAX_SIDE_BY_SIDE ? (
      <SelectField {...picker} options={classes.map((name) => ({ value: name, label: name }))} />
    ) : (
      <Choice
        {...picker}
        options={classes.map((name) => ({ value: name, label: <ClassName classes={classes} name={name} /> }))}
      />
    );

  return (
    <>
      <Panel title={`Why${suffix}`} tools={tools}>
        <div className="scroll" aria-busy={stale}>
          {strikable ? (
            <StrikableText
              text={text}
              explanation={explanation}
              explained={explained}
              strikes={text === wording.text ? strikes : undefined}
            />
          ) : (
            <PaintedText
              text={text}
              explanation={explanation}
              explained={explained}
              unreadFrom={explanation.prediction.unreadFrom}
            />
          )}
        </div>
        <p className="caption">
          {explanation.reason ?? weightsCaption(explanation, explained)}
          {strikable && " Click a word to strike it out or put it back."}
        </p>
        <small className="paint-legend">
          <span>
            <mark className="for" style={classStyle(classes, label, 0.6)}>
              solid line
            </mark>{" "}
            supports {quoted(label)}
          </span>
          <span>
            <mark className="against" style={classStyle([], "", 0.6)}>
              dashed line
            </mark>{" "}
            counts against it, in the colour of the class it favours
          </span>
        </small>
        {explanation.reason === null && <Method explanation={explanation} explained={explained} share={answer.share} />}
      </Panel>
      <Panel title={`Strongest words${suffix}`} caption={`How much each adds to the probability of ${quoted(label)}.`}>
        <WordBars explanation={explanation} explained={explained} stale={stale} />
      </Panel>
    </>
  );
}

function Method(props: { explanation: Explanation; explained: number; share: number }): ReactNode {
  const { explanation, explained, share } = props;
  const { fit, intercept } = explanation.classes[explained];
  if (share < 1) {
    return (
      <small className="method">
        <b>A first estimate,</b> from {percent(share)} of the samples. The weights will shift as the rest come in.
        <progress aria-label="Refining the weights" aria-busy />
      </small>
    );
  }
  return (
    <small className="method">
      <b>
        Fit (R²) {fit.toFixed(2)}, intercept {intercept.toFixed(2)}.
      </b>{" "}
      {fitInWords(fit)} LIME scored {explanation.exhaustive && "all "}
      {count(explanation.variants)} versions of the text with parts removed, on{" "}
      {BACKEND_PHRASES[explanation.backend.name]}. {limitInWords(explanation)} A weight belongs to{" "}
      {explanation.unit === "word" ? "a word, wherever it occurs" : "a whole passage, as the text is long"}. The
      intercept is the estimate with nothing left.
    </small>
  );
}

function WordBars(props: { explanation: Explanation; explained: number; stale: boolean }): ReactNode {
  const { explanation, explained, stale } = props;
  const classes = explanation.classes.map(({ label }) => label);
  const { weights } = explanation.classes[explained];
  const full = fullWeight(weights);
  return (
    <ul className="class-bars word-bars" aria-busy={stale}>
      {strongestTokens(explanation, explained)
        .slice(0, MAX_WORDS)
        .map((i) => (
          <li key={i}>
            <bdi className="text">{explanation.tokens[i].text}</bdi>
            <span
              className={weights[i] < 0 ? "bar against" : "bar"}
              style={classStyle(classes, classFavoured(explanation, i, explained), Math.abs(weights[i]) / full / 2)}
            />
            <span className="figure">{signed(weights[i])}</span>
          </li>
        ))}
    </ul>
  );
}
