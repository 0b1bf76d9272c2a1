import { type ReactNode, useId } from "react";
import type { Mode, Survey } from "../../../lab/session/encoders";
import { duration } from "../../common/format";

const MODES: Record<Mode, { name: string; summary: string }> = {
  frozen: {
    name: "Frozen",
    summary: "Reads each text once and trains only the answer. The way for a few dozen labels.",
  },
  top: { name: "Top layers", summary: "Also trains the encoder’s last layers." },
  full: { name: "Full", summary: "Trains every layer. Usually the best score." },
};

interface Props {
  survey: Survey;
  mode: Mode;
  onChange(mode: Mode): void;
}

export function Modes({ survey: { forecasts, suggestion }, mode: chosen, onChange }: Props): ReactNode {
  const id = useId();
  return (
    <>
      <div className="model-cards modes" role="radiogroup" aria-label="How much to train">
        {forecasts.map(({ mode, seconds, bytes, resumeBytes, fits }) => (
          <label key={mode}>
            <input
              type="radio"
              name={id}
              aria-label={MODES[mode].name}
              aria-describedby={`${id}-${mode}`}
              checked={mode === chosen}
              onChange={() => onChange(mode)}
            />
            <b>
              {MODES[mode].name} {mode === suggestion?.mode && <small>suggested</small>}
            </b>
            <span id={`${id}-${mode}`} className={fits ? undefined : "problem"}>
              {fits ? `About ${duration(Math.ceil(seconds))}` : "Does not fit"}, {(bytes / 1e9).toFixed(1)} GB of memory
              {fits && resumeBytes > bytes && ` (${(resumeBytes / 1e9).toFixed(1)} GB to resume after a reload)`}
            </span>
            <small>{MODES[mode].summary}</small>
          </label>
        ))}
      </div>
      <p className="caption">
        Estimated for your rows from a brief measurement of this device’s CPU; a graphics card may be quicker.
        {suggestion && ` “${MODES[suggestion.mode].name}” is suggested: ${suggestion.reason}.`}
      </p>
    </>
  );
}
