import { type ReactNode, useId, useRef } from "react";
import type { CheckpointFacts } from "../../../lab/session/encoders";
import { count, counted, fileSize } from "../../common/format";
import { TypedInput } from "../../common/typed-input";
import { keepFolder, lookUp } from "./actions";

interface Props {
  name: string;
  facts?: CheckpointFacts;
  /** True if it is not here, and has yet to be looked up. */
  unknown: boolean;
  onChange(name: string): void;
}

function describe({ layers, parameters, downloadBytes }: CheckpointFacts): string {
  const size = parameters < 1e6 ? count(parameters) : `${count(parameters / 1e6)} million`;
  const place = downloadBytes
    ? `It is a download of ${fileSize(downloadBytes)} from huggingface.co, made once. Your texts stay here.`
    : "It is on this device, and works offline.";
  return `${counted(layers, "layer")}, ${size} weights. ${place}`;
}

export function CheckpointField({ name, facts, unknown, onChange }: Props): ReactNode {
  const id = useId();
  const picker = useRef<HTMLInputElement>(null);
  async function pick(files: File[]): Promise<void> {
    const kept = await keepFolder(files);
    if (kept) onChange(kept);
  }
  return (
    <div className="field checkpoint">
      <label htmlFor={id}>Checkpoint: a pretrained model’s name on Hugging Face</label>
      <div className="buttons">
        <TypedInput
          id={id}
          aria-describedby={`${id}-facts`}
          spellCheck={false}
          autoCapitalize="off"
          value={name}
          onCommit={(typed) => onChange(typed.trim() || name)}
        />
        {unknown && (
          <button type="button" onClick={() => lookUp(name)}>
            Look it up
          </button>
        )}
        <button type="button" onClick={() => picker.current?.click()}>
          Choose a folder
        </button>
      </div>
      <input
        ref={picker}
        type="file"
        hidden
        {...{ webkitdirectory: "" }}
        onChange={({ target }) => {
          if (target.files?.length) pick([...target.files]);
          target.value = "";
        }}
      />
      <small id={`${id}-facts`} role="status">
        {facts && describe(facts)}
        {unknown &&
          "It is not on this device. Looking it up asks huggingface.co for its size, and downloads no weights."}
      </small>
    </div>
  );
}
