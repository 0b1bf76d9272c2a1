import { type ReactNode, useEffect, useMemo, useState } from "react";
import { ClassName } from "../common/class-name";
import { percent } from "../common/format";
import { PaintedText } from "../common/painted-text";
import { Panel } from "../common/panel";
import { weightsCaption } from "../explain-step/captions";
import { useAnswers } from "../explain-step/use-answers";
import { goTo } from "../state/navigation";
import { part } from "../state/parts";
import { select } from "../state/selection";
import { type PageModel, showError } from "../state/store";

interface TestText {
  text: string;
  truth: string;
}

const DRAWS = 8;
/** Characters: a sentence that a room can read at a glance. */
const HANDY_LENGTH = 50;

/** Chosen by its length alone, so the model's mistakes come up too. */
async function handyText(): Promise<TestText> {
  const drawn = await Promise.all(Array.from({ length: DRAWS }, () => part("understand").randomText()));
  const misfit = ({ text }: TestText): number => Math.abs(text.length - HANDY_LENGTH);
  return drawn.reduce((best, each) => (misfit(each) < misfit(best) ? each : best));
}

/** A new model explains one of its test texts unasked. */
export function FirstExplanation({ model }: { model: PageModel }): ReactNode {
  const [shown, setShown] = useState<TestText>();
  useEffect(() => {
    handyText().then(setShown, showError);
  }, []);
  function tryOwn(): void {
    if (shown) select(shown);
    goTo("explain");
  }
  const tools = (
    <span className="buttons">
      <button type="button" className="link" onClick={() => handyText().then(setShown, showError)}>
        Another text
      </button>
      <button type="button" className="link" onClick={tryOwn}>
        Try your own
      </button>
    </span>
  );
  return (
    <Panel title="A first explanation" tools={tools}>
      {shown && <Reasons model={model} {...shown} />}
    </Panel>
  );
}

function Reasons({ model, text, truth }: TestText & { model: PageModel }): ReactNode {
  const wording = useMemo(() => ({ text, struck: [] }), [text]);
  const { explained } = useAnswers(model.id, wording);
  if (explained?.question !== wording || !explained.value) {
    return <p className="caption">{explained?.error ?? "Weighing the words…"}</p>;
  }
  const explanation = explained.value;
  const { label, probabilities, verdict, unreadFrom } = explanation.prediction;
  const answer = model.classes.indexOf(label);
  return (
    <div className="reasons" aria-busy={explained.share < 1}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long text scrolls, and the keyboard must reach it */}
      <div className="scroll" tabIndex={0}>
        <PaintedText text={text} explanation={explanation} explained={answer} unreadFrom={unreadFrom} />
      </div>
      {verdict !== "cannot-judge" && (
        <p>
          {verdict === "unsure" ? "Unsure, it leans" : "It says"} <ClassName classes={model.classes} name={label} /> (
          {percent(probabilities[answer])}). This test text is labelled{" "}
          <ClassName classes={model.classes} name={truth} />.
        </p>
      )}
      <p className="caption">
        {explanation.reason ?? weightsCaption(explanation, answer)} Solid lines support the answer; dashed ones count
        against it.
      </p>
    </div>
  );
}
