import { type ReactNode, useId } from "react";
import type { Band } from "../../lab/understand/types";
import { quoted } from "../common/format";
import { SelectField } from "../common/select-field";
import { NO_FILTERS, type Selection, select, useSelection } from "../state/selection";
import { bandName, cellName, sliceName } from "./captions";

const BANDS: Band[] = Array.from({ length: 10 }, (_, i) => ({ from: (9 - i) / 10, to: (10 - i) / 10 }));

interface Props {
  /** The evaluation's classes. */
  names: string[];
}

/** All that is selected, in whichever panel, and the way to undo each part. */
export function Filters({ names }: Props): ReactNode {
  const id = useId();
  const { slices, search, word, band, cell } = useSelection();
  const bands = new Map([...BANDS, ...(band ? [band] : [])].map((each) => [bandName(each), each]));
  const chips: [name: string, undo: Partial<Selection>][] = slices.map((slice) => [
    sliceName(slice),
    { slices: slices.filter((other) => other !== slice) },
  ]);
  if (word !== null) chips.push([`With ${quoted(word)}`, { word: null }]);
  if (cell) chips.push([cellName(cell, names), { cell: null }]);
  return (
    <>
      <div className="filters">
        <div className="field search">
          <label htmlFor={id}>Search the test texts</label>
          <input id={id} type="search" value={search} onChange={(event) => select({ search: event.target.value })} />
        </div>
        <SelectField
          label="How sure it was"
          options={[{ value: "", label: "Any" }, ...[...bands.keys()].map((name) => ({ value: name, label: name }))]}
          value={band ? bandName(band) : ""}
          onChange={(name) => select({ band: bands.get(name) ?? null })}
        />
      </div>
      {(chips.length > 0 || band) && (
        <div className="buttons chips">
          {chips.map(([name, undo]) => (
            <button key={name} type="button" aria-label={`Remove the filter: ${name}`} onClick={() => select(undo)}>
              <span>{name}</span> ×
            </button>
          ))}
          <button type="button" className="link" onClick={() => select(NO_FILTERS)}>
            All mistakes
          </button>
        </div>
      )}
    </>
  );
}
