import { type ReactNode, useState } from "react";
import type { Catalog, Entry } from "../../lab/session";
import { cardOf } from "../state/setup";
import { useLab } from "../state/store";
import { EncoderNeed } from "../train-step/encoders/encoder-need";
import { modelGroups } from "../train-step/model-groups";
import { describeSettings } from "../train-step/recipes";
import { SettingsFields } from "../train-step/settings-fields";
import { entryOf, type QueuedEntry, useCompare } from "./store";

const setQueue = (queue: QueuedEntry[]): void => useCompare.setState({ queue });

export function Queue({ catalog, queue }: { catalog: Catalog; queue: QueuedEntry[] }): ReactNode {
  function add(models: string[]): void {
    const first = Math.max(-1, ...queue.map(({ key }) => key)) + 1;
    setQueue([...queue, ...models.map((model, i) => ({ ...entryOf(model, useLab.getState().setup), key: first + i }))]);
  }
  // An encoder costs a download and minutes, so it is only ever added by name.
  const missing = catalog.models
    .filter(({ id, pretrained }) => !pretrained && !queue.some(({ model }) => model === id))
    .map(({ id }) => id);
  const [picked, setPicked] = useState<string>();
  const next = picked ?? missing[0] ?? catalog.defaultModel;
  return (
    <>
      <ol className="queue" aria-label="Queue">
        {queue.map((entry) => (
          <EntryEditor
            key={entry.key}
            catalog={catalog}
            entry={entry}
            onChange={(changed) => setQueue(queue.map((each) => (each === entry ? { ...entry, ...changed } : each)))}
            onRemove={() => setQueue(queue.filter((each) => each !== entry))}
          />
        ))}
      </ol>
      <div className="buttons add-model">
        <ModelSelect label="Model to add" catalog={catalog} value={next} onChange={setPicked} />
        <button
          type="button"
          onClick={() => {
            add([next]);
            setPicked(undefined);
          }}
        >
          Add
        </button>
        <button type="button" className="link" disabled={missing.length === 0} onClick={() => add(missing)}>
          Add all the others
        </button>
        <button type="button" className="link" disabled={queue.length === 0} onClick={() => setQueue([])}>
          Clear
        </button>
        <button type="button" className="link" onClick={() => useCompare.setState({ queue: null })}>
          The usual set
        </button>
      </div>
    </>
  );
}

interface SelectProps {
  label: string;
  catalog: Catalog;
  value: string;
  onChange(model: string): void;
}

export function ModelSelect({ label, catalog, value, onChange }: SelectProps): ReactNode {
  return (
    <select aria-label={label} value={value} onChange={({ target }) => onChange(target.value)}>
      {modelGroups(catalog).map(({ title, cards }) => (
        <optgroup key={title} label={title}>
          {cards.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}

interface EditorProps {
  catalog: Catalog;
  entry: Entry;
  onChange(entry: Entry): void;
  onRemove?(): void;
  /** In place of its name. */
  children?: ReactNode;
}

export function EntryEditor({ catalog, entry, onChange, onRemove, children }: EditorProps): ReactNode {
  const [open, setOpen] = useState(false);
  const card = cardOf(catalog, entry.model);
  const name = entry.label ?? card.name;
  return (
    <li>
      <div className="entry">
        {children ?? <b>{name}</b>}
        <small>{describeSettings(card, entry.settings) || "Default settings"}</small>
        <button
          type="button"
          className="link"
          aria-label={`Advanced: ${name}`}
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          Advanced
        </button>
        {onRemove && (
          <button type="button" className="link" aria-label={`Remove ${name}`} onClick={onRemove}>
            Remove
          </button>
        )}
      </div>
      <EncoderNeed card={card} settings={entry.settings} />
      {open && (
        <div className="stack advanced">
          <SettingsFields
            catalog={catalog}
            card={card}
            changed={entry.settings}
            onChange={(settings) => onChange({ ...entry, settings })}
          />
        </div>
      )}
    </li>
  );
}
