import type { ReactNode } from "react";
import { FileButton } from "../common/file-button";
import { score } from "../common/format";
import { SelectField } from "../common/select-field";
import { useOtherModels } from "../library/other-models";
import { MODEL_EXTENSION } from "../state/data-actions";
import { part } from "../state/parts";
import { showError } from "../state/store";
import { useRival } from "./what-if";

/** Counts choices, so that a slow one never replaces a later one. */
let choices = 0;

async function chooseRival(key: string, source: string, load: () => Promise<File>): Promise<void> {
  const choice = ++choices;
  const file = await load();
  const view = await part("explain").openRival({ key, file });
  if (choice === choices) useRival.setState({ rival: { ...view, key, file, source } });
}

async function dropRival(): Promise<void> {
  choices++;
  useRival.setState({ rival: undefined });
  await part("explain").closeRival();
}

export function RivalPicker(): ReactNode {
  const { rival } = useRival();
  const others = useOtherModels();
  const options = [
    { value: "", label: "No other model" },
    ...others.map(({ id, name, source, macroF1 }) => ({
      value: id,
      label: `${name}, from ${source}${macroF1 === undefined ? "" : ` (macro-F1 ${score(macroF1)})`}`,
    })),
  ];
  if (rival && !others.some(({ id }) => id === rival.key)) {
    options.push({ value: rival.key, label: `${rival.name}, from ${rival.source}` });
  }

  function choose(id: string): void {
    const other = others.find((each) => each.id === id);
    (other ? chooseRival(id, other.source, () => other.file()) : dropRival()).catch(showError);
  }

  function open([file]: File[]): void {
    // A copy stays readable after the file on disk is moved.
    const copy = async (): Promise<File> => new File([await file.arrayBuffer()], file.name);
    chooseRival(`file ${choices}`, file.name, copy).catch(showError);
  }

  return (
    <div className="rival-picker">
      {options.length > 1 ? (
        <SelectField label="Side by side with" options={options} value={rival?.key ?? ""} onChange={choose} />
      ) : (
        <small>Train a second model to see two explanations side by side.</small>
      )}
      <FileButton className="link" accept={MODEL_EXTENSION} onFiles={open}>
        Compare with a model file
      </FileButton>
    </div>
  );
}
