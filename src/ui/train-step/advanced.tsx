import { type ReactNode, useState } from "react";
import type { Catalog } from "../../lab/session";
import { FileButton } from "../common/file-button";
import { counted } from "../common/format";
import { openSettings } from "../compare-step/open-settings";
import { changedSettings, changeSetup, chosenModel } from "../state/setup";
import { useLab } from "../state/store";
import { StartButton } from "./encoders/start-button";
import { setUpModel } from "./recipes";
import { RunFields } from "./run-fields";
import { SettingsFields } from "./settings-fields";

export function Advanced({ catalog }: { catalog: Catalog }): ReactNode {
  const setup = useLab((state) => state.setup);
  const [open, setOpen] = useState(false);
  const otherShare = (setup.testShare ?? catalog.testShare) !== catalog.testShare;
  const changes = Object.keys(changedSettings(setup, chosenModel(catalog, setup).id)).length + Number(otherShare);
  return (
    <details className="panel" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Advanced {changes > 0 && <small>({counted(changes, "setting")} changed)</small>}</summary>
      {open && <AdvancedForm catalog={catalog} changes={changes} />}
    </details>
  );
}

function AdvancedForm({ catalog, changes }: { catalog: Catalog; changes: number }): ReactNode {
  const setup = useLab((state) => state.setup);
  const card = chosenModel(catalog, setup);
  const changed = changedSettings(setup, card.id);
  function restoreDefaults(): void {
    setUpModel(catalog, card.id, {});
    changeSetup({ testShare: undefined, preset: null });
  }
  return (
    <div className="stack advanced">
      <h3>The run</h3>
      <RunFields catalog={catalog} cpuOnly={!card.usesEngine} />
      <SettingsFields
        catalog={catalog}
        card={card}
        changed={changed}
        onChange={(settings) => setUpModel(catalog, card.id, settings)}
      />
      <div className="buttons">
        <StartButton>Train with these settings</StartButton>
        <button type="button" disabled={changes === 0} onClick={restoreDefaults}>
          Restore the defaults
        </button>
        <FileButton accept=".json" onFiles={openSettings}>
          Open settings
        </FileButton>
      </div>
    </div>
  );
}
