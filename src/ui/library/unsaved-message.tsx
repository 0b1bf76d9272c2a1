import { type ReactNode, useState } from "react";
import { downloadModel } from "../state/model-actions";
import { goTo } from "../state/navigation";
import { saveAgain } from "./saving";
import { isUnsaved, type Subject, useLibrary } from "./store";

const NAMES: Record<Subject["kind"], string> = {
  data: "data",
  model: "model",
  run: "run’s progress",
  comparison: "comparison",
  report: "scored file",
  test: "test on another file",
  vectors: "word vectors",
};
const DELETED = "It was deleted in another tab, or the browser cleared its storage.";

/** Once dismissed, it comes back only when one more thing is not saved. */
export function UnsavedMessage(): ReactNode {
  const unsaved = useLibrary((state) => state.works).filter(isUnsaved);
  const [dismissed, setDismissed] = useState<string[]>([]);
  if (unsaved.every(({ id }) => dismissed.includes(id))) return null;

  const names = new Intl.ListFormat("en").format(new Set(unsaved.map(({ subject }) => NAMES[subject.kind]).reverse()));
  const problem = unsaved.find((work) => work.problem)?.problem;
  const [model] = unsaved.flatMap(({ subject }) => (subject.kind === "model" ? [subject.model] : []));
  return (
    <div className="message error" role="alert">
      <p>
        <b>Not saved: your {names}.</b> {problem ?? DELETED} You can go on working until you close this tab.
      </p>
      <div className="buttons">
        {model && (
          <button type="button" onClick={() => downloadModel(model)}>
            Download the model now
          </button>
        )}
        <button type="button" onClick={() => saveAgain("failed", "deleted")}>
          Save again
        </button>
        {problem && (
          <button type="button" onClick={() => goTo("library")}>
            Open the library
          </button>
        )}
        <button type="button" onClick={() => setDismissed(unsaved.map(({ id }) => id))}>
          Dismiss
        </button>
      </div>
    </div>
  );
}
