import type { ReactNode } from "react";
import type { BackendRequest, Catalog } from "../../lab/session";
import { BACKEND_LABELS } from "../common/backend-labels";
import { NumberField } from "../common/number-field";
import { SelectField } from "../common/select-field";
import { changeSetup } from "../state/setup";
import { useLab } from "../state/store";

const BACKENDS = Object.entries(BACKEND_LABELS).map(([value, label]) => ({ value: value as BackendRequest, label }));

/** What training and comparing share. */
export function RunFields({ catalog, cpuOnly }: { catalog: Catalog; cpuOnly?: boolean }): ReactNode {
  const setup = useLab((state) => state.setup);
  const { maxThreads } = catalog;
  return (
    <div className="fields">
      <div className="field">
        <SelectField
          label="Back end"
          hint={cpuOnly ? "This model always uses the CPU." : "Auto picks the fastest one that passes a self-test."}
          options={BACKENDS}
          value={setup.backend}
          onChange={(backend) => changeSetup({ backend })}
        />
        <small>
          <a href="speed.html" target="_blank" rel="noopener">
            Measure this device
          </a>
        </small>
      </div>
      <NumberField
        label="Threads"
        hint={
          window.crossOriginIsolated
            ? "How many cores the CPU back end uses."
            : "Only one: this page is not cross-origin isolated. Over HTTPS, a reload usually gives it every core."
        }
        whole
        min={1}
        max={maxThreads}
        value={setup.threads ?? maxThreads}
        onChange={(threads) => changeSetup({ threads })}
      />
      <NumberField
        label="Seed"
        hint="The same data, settings, seed and back end give the same model."
        whole
        min={0}
        max={2 ** 31 - 1}
        value={setup.seed}
        onChange={(seed) => changeSetup({ seed })}
      />
      <NumberField
        label="Test share"
        hint="The share of rows kept for testing, unless a test file, a date or folds decide that."
        min={0.01}
        max={0.9}
        value={setup.testShare ?? catalog.testShare}
        onChange={(testShare) => changeSetup({ testShare })}
      />
    </div>
  );
}
