import { type ReactNode, useEffect, useState } from "react";
import type { Item } from "../../lab/session";
import { counted, fileSize, quoted } from "../common/format";
import { Panel } from "../common/panel";
import { StepHeading } from "../common/step-heading";
import { goTo } from "../state/navigation";
import { Confirm, type Question } from "./confirm";
import { ItemRow } from "./item-row";
import { remove, removeEverything } from "./managing";
import { OtherModels } from "./other-models";
import { refresh } from "./saving";
import { useLibrary } from "./store";
import "./library.css";

const SHELVES: { title: string; kinds: Item["kind"][]; caption: string }[] = [
  { title: "Models", kinds: ["model"], caption: "Each opens with its test texts, as long as its data set is here." },
  { title: "Runs", kinds: ["run", "comparison"], caption: "Comparisons, and training that has not finished." },
  { title: "Data sets", kinds: ["data"], caption: "Your files, with how they are read and the labels you corrected." },
  { title: "Scored files", kinds: ["report", "test"], caption: "Each opens with its model and its report or scores." },
  { title: "Word vectors", kinds: ["vectors"], caption: "Open one to use it in the next run." },
];
const WHAT_GOES: Record<Item["kind"], string> = {
  data: "Its rows, your corrections, its unfinished runs and any report on it are removed from this browser. Models made from it stay, without their test texts. Your own file is not touched.",
  model: "It is removed from this browser. A file that you exported still opens.",
  run: "Its progress is removed from this browser.",
  comparison: "Its table and its rows’ models are removed from this browser, but for those that you opened.",
  report: "Its rows, its report, events and keywords are removed from this browser. Your own file is not touched.",
  test: "Its rows and its scores are removed from this browser. Your own file is not touched.",
  vectors: "It is removed from this browser. Models trained with it stay, and your own file is not touched.",
};
const EVERYTHING: Question = {
  title: "Delete everything?",
  detail:
    "Every data set, run and model is removed from this browser, and what is open in this tab is closed. Close the lab’s other tabs too.",
  action: "Delete everything",
  run: removeEverything,
};

export default function LibraryScreen(): ReactNode {
  const listing = useLibrary((state) => state.listing);
  const problem = useLibrary((state) => state.problem);
  const hasUnsavedModels = useLibrary(({ works }) =>
    works.some((work) => work.subject.kind === "model" && work.problem),
  );
  const [question, setQuestion] = useState<Question | null>(null);
  useEffect(() => void refresh(), []);
  useEffect(() => {
    // A deleted item takes the focus with it.
    if (listing && !question && document.activeElement === document.body) {
      document.querySelector("h1")?.focus({ preventScroll: true });
    }
  }, [listing, question]);

  const { items = [], unreadable = [] } = listing ?? {};
  const isEmpty = items.length + unreadable.length === 0;
  const askToDelete = ({ id, name, kind }: Item): void =>
    setQuestion({
      title: `Delete ${quoted(name)}?`,
      detail: WHAT_GOES[kind],
      action: "Delete",
      run: () => remove([id]),
    });
  return (
    <>
      <StepHeading
        title="Your saved work"
        lead="It stays in this browser, on this device, and is sent nowhere. Anyone who uses this browser can open it, so on a shared computer delete it before you leave."
      >
        <button type="button" disabled={isEmpty && !problem} onClick={() => setQuestion(EVERYTHING)}>
          Delete everything
        </button>
      </StepHeading>
      {problem && <p className="note">{problem} Until then, download what you want to keep.</p>}
      {listing && isEmpty && !problem && (
        <p className="note">
          Nothing is saved yet. Data that you open and models that you train appear here by themselves.
          <button type="button" onClick={() => goTo("data")}>
            Go to the data
          </button>
        </p>
      )}
      {unreadable.length > 0 && (
        <p className="note">
          {counted(unreadable.length, "item")} cannot be read: damaged, or saved by a newer version of the lab.
          <button type="button" onClick={() => remove(unreadable)}>
            Delete {unreadable.length === 1 ? "it" : "them"}
          </button>
        </p>
      )}
      {SHELVES.map(({ title, kinds, caption }) => {
        const shelved = items.filter(({ kind }) => kinds.includes(kind));
        return (
          shelved.length > 0 && (
            <Panel key={title} title={title} caption={caption}>
              <ul className="items">
                {shelved.map((item) => (
                  <ItemRow key={item.id} item={item} onDelete={() => askToDelete(item)} />
                ))}
              </ul>
            </Panel>
          )
        );
      })}
      {hasUnsavedModels && <OtherModels />}
      {!isEmpty && window.isSecureContext && <Space items={items} />}
      {question && <Confirm question={question} onClose={() => setQuestion(null)} />}
    </>
  );
}

function Space({ items }: { items: Item[] }): ReactNode {
  const [space, setSpace] = useState<StorageEstimate & { persisted: boolean }>();
  // biome-ignore lint/correctness/useExhaustiveDependencies: the browser is asked again whenever the items change
  useEffect(() => {
    Promise.all([navigator.storage.estimate(), navigator.storage.persisted()]).then(([estimate, persisted]) =>
      setSpace({ ...estimate, persisted }),
    );
  }, [items]);
  if (!space) return null;
  const caption = space.persisted
    ? "The browser has agreed to keep it until you delete it or clear this site’s data."
    : "The browser may clear it when the disk is short of space, and Safari does after a week without a visit. Export what matters.";
  return (
    <Panel title="Space" caption={caption}>
      <p>
        The lab uses <b>{fileSize(space.usage ?? 0)}</b> in this browser, its own files and any pretrained models
        included. The browser allows it about {fileSize(space.quota ?? 0)}.
      </p>
    </Panel>
  );
}
