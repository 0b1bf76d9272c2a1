import { type FormEvent, type ReactNode, useEffect, useRef, useState } from "react";
import type { Item } from "../../lab/session";
import { fileSize } from "../common/format";
import { useLab } from "../state/store";
import { isResumable, savedWhen, summaryOf } from "./descriptions";
import { exportItem, rename } from "./managing";
import { openItem } from "./opening";
import { useLibrary } from "./store";

export function ItemRow({ item, onDelete }: { item: Item; onDelete(): void }): ReactNode {
  const [renaming, setRenaming] = useState(false);
  const renameButton = useRef<HTMLButtonElement>(null);
  const run = useLab(({ run }) => run && (run.id ?? ""));
  const running = useLibrary((state) => state.running.includes(item.id));
  const onScreen = useLibrary(({ works }) => works.some(({ id }) => id === item.id));
  const lacksData = useLibrary(
    ({ listing }) => "data" in item && !!item.data && !listing?.items.some(({ id }) => id === item.data?.id),
  );
  const here = run === item.id;
  const standing = here ? "Running here" : running ? "Running in another tab" : onScreen && "Open here";
  // A run in this tab holds on to its rows, and would hand them to its model.
  const inUse = here || (run !== null && item.kind === "data" && onScreen);
  const endRenaming = (): void => {
    setRenaming(false);
    renameButton.current?.focus();
  };
  const action = (label: string, act: () => void, disabled = false): ReactNode => (
    <button type="button" className="link" aria-label={`${label} ${item.name}`} disabled={disabled} onClick={act}>
      {label}
    </button>
  );
  return (
    <li>
      <div>
        {renaming ? (
          <NameForm item={item} onDone={endRenaming} />
        ) : (
          <h3>
            <bdi>{item.name}</bdi> {standing && <small className="standing">{standing}</small>}
          </h3>
        )}
        <small>
          {summaryOf(item)}
          {lacksData && ", which is no longer in the library"}
        </small>
        <small>
          {savedWhen(item)} · {fileSize(item.bytes)}
        </small>
      </div>
      <div className="buttons">
        <button
          ref={renameButton}
          type="button"
          className="link"
          aria-label={`Rename ${item.name}`}
          onClick={() => setRenaming(true)}
        >
          Rename
        </button>
        {item.kind !== "run" && action("Export", () => exportItem(item))}
        {action("Delete", onDelete, inUse)}
        {isResumable(item) && (
          <button
            type="button"
            aria-label={`Resume ${item.name}`}
            disabled={run !== null || running || lacksData}
            onClick={() => openItem(item, { resume: true })}
          >
            Resume
          </button>
        )}
        {item.kind !== "run" && (
          <button
            type="button"
            aria-label={`Open ${item.name}`}
            disabled={item.kind === "comparison" && run !== null}
            onClick={() => openItem(item)}
          >
            Open
          </button>
        )}
      </div>
    </li>
  );
}

function NameForm({ item, onDone }: { item: Item; onDone(): void }): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);
  function submit(event: FormEvent): void {
    event.preventDefault();
    const name = field.current?.value.trim();
    if (name) rename(item.id, name);
    onDone();
  }
  return (
    <form onSubmit={submit} onKeyDown={({ key }) => key === "Escape" && onDone()}>
      <input ref={field} aria-label="Name" dir="auto" maxLength={120} defaultValue={item.name} />
      <button type="submit">Save</button>
    </form>
  );
}
