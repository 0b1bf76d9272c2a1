import { type ReactNode, useEffect } from "react";
import { ClassName } from "../common/class-name";
import { directionOf } from "../common/direction";
import { part } from "../state/parts";
import { select, useSelection } from "../state/selection";
import { type PageModel, showError } from "../state/store";
import { RivalPicker } from "./rival-picker";
import { editText, useWhatIf } from "./what-if";

const BOX_ID = "text-to-explain";

/** Any test text, each as likely as the next. It gives way to a user who has typed meanwhile, or is about to. */
async function pickTestText(): Promise<void> {
  const before = useSelection.getState().text;
  const { text, truth } = await part("understand").randomText();
  if (useSelection.getState().text === before && document.activeElement?.id !== BOX_ID) select({ text, truth });
}

/** `changed` is true while the wording differs from an original that it can be compared with. */
export function TextPanel({ model, changed }: { model: PageModel; changed: boolean }): ReactNode {
  const { text, original } = useWhatIf();
  const hasTestTexts = model.trainedOn !== null;

  useEffect(() => {
    if (hasTestTexts && useSelection.getState().text === "") pickTestText().catch(showError);
  }, [hasTestTexts]);

  return (
    <div className="panel ask">
      <header>
        <h2>
          <label htmlFor={BOX_ID}>Your text</label>
        </h2>
        {hasTestTexts && (
          <button type="button" className="link" onClick={() => pickTestText().catch(showError)}>
            Pick a test text
          </button>
        )}
      </header>
      <textarea
        id={BOX_ID}
        className="text"
        dir={directionOf(text)}
        rows={3}
        placeholder="Type or paste a text, and the model answers as you go."
        value={text}
        onChange={(event) => editText(event.target.value)}
      />
      <small>
        {original.truth !== null && (changed || text === original.text) && (
          <>
            {changed ? "The original is a test text" : "A test text"}, labelled{" "}
            <ClassName classes={model.classes} name={original.truth} />.{" "}
          </>
        )}
        {changed ? "Arrows show the change, in percentage points. " : "Edit it to see what changes the answer."}
        {changed && (
          <button type="button" className="link" onClick={() => editText(original.text)}>
            Back to the original
          </button>
        )}
      </small>
      <RivalPicker />
    </div>
  );
}
