import type { ReactNode } from "react";
import type { Catalog, Preset } from "../../lab/session";
import { percent } from "../common/format";
import { queued, useCompare } from "../compare-step/store";
import { goTo } from "../state/navigation";
import { cardOf, changedSettings, changeSetup, chosenModel } from "../state/setup";
import { useLab } from "../state/store";
import { describeSettings, differences, setUpModel } from "./recipes";

function restore(catalog: Catalog, preset: Preset): void {
  changeSetup({ preset: preset.id, testShare: preset.testShare });
  setUpModel(catalog, preset.model, preset.settings);
}

/** Leaving a preset takes its text pipeline away too, which would otherwise stay on for every model. */
function leave(catalog: Catalog, { model }: Preset): void {
  setUpModel(catalog, model, {});
  changeSetup({ preset: null, testShare: undefined, architecture: null });
}

function queueComparison(catalog: Catalog, preset: Preset, others: Preset["comparedWith"]): void {
  const entries = [preset, ...others].map(({ model, settings }) => ({
    model,
    settings: differences(catalog, model, settings),
  }));
  changeSetup({ testShare: preset.testShare });
  useCompare.setState({ question: "leaderboard", queue: queued(entries), setupOpen: true });
  goTo("compare");
}

const usePreset = (catalog: Catalog): Preset | undefined =>
  useLab(({ setup }) => catalog.presets.find(({ id }) => id === setup.preset));

export function PresetSelect({ catalog }: { catalog: Catalog }): ReactNode {
  const current = usePreset(catalog);
  if (catalog.presets.length === 0) return null;
  function choose(id: string): void {
    if (current) leave(catalog, current);
    const preset = catalog.presets.find((each) => each.id === id);
    if (preset) restore(catalog, preset);
  }
  return (
    <label className="preset-select">
      A study’s recipe
      <select value={current?.id ?? ""} onChange={({ target }) => choose(target.value)}>
        <option value="">None</option>
        {catalog.presets.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

export function PresetNote({ catalog }: { catalog: Catalog }): ReactNode {
  const preset = usePreset(catalog);
  const setup = useLab((state) => state.setup);
  if (!preset) return null;
  const { name, summary, model, settings, testShare, departures, removesNegations, comparedWith, encoders } = preset;
  const card = cardOf(catalog, model);
  const recipe = describeSettings(card, settings);
  const intact =
    chosenModel(catalog, setup) === card &&
    setup.testShare === testShare &&
    describeSettings(card, changedSettings(setup, model)) === recipe;
  return (
    <section className="inside preset" aria-label={name}>
      <p>
        <b>{name}.</b> {summary} It tests on {percent(testShare)} of the rows.
      </p>
      {removesNegations && (
        <p className="problem">
          <b>It removes negations,</b> as the study did, so “not good” reads as “good”.
        </p>
      )}
      <div>
        <h3>Where it departs from the study</h3>
        <ul>
          {departures.map((departure) => (
            <li key={departure}>{departure}</li>
          ))}
        </ul>
      </div>
      {comparedWith.length > 0 && (
        <div className="buttons">
          <button type="button" onClick={() => queueComparison(catalog, preset, comparedWith)}>
            Queue its comparison
          </button>
          <small>With {comparedWith.map((other) => cardOf(catalog, other.model).name).join(", ")}.</small>
        </div>
      )}
      {encoders.length > 0 && (
        <div className="buttons">
          <button type="button" onClick={() => queueComparison(catalog, preset, [...comparedWith, ...encoders])}>
            Queue it with its encoders
          </button>
          <small>
            Adds {encoders.map((other) => cardOf(catalog, other.model).name).join(" and ")}: slow, and downloaded only
            when you ask.
          </small>
        </div>
      )}
      {!intact && (
        <p>
          <b>You have changed the recipe since;</b> the rest of it is still in force.{" "}
          <button type="button" className="link" onClick={() => restore(catalog, preset)}>
            Restore it
          </button>
        </p>
      )}
    </section>
  );
}
