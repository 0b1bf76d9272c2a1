import type { ReactNode } from "react";
import { RunButtons } from "./run-buttons";
import { goTo, isReachable } from "./state/navigation";
import { type Screen, STEPS, type Step, useLab } from "./state/store";
import { ThemeSwitch } from "./theme-switch";
import "./top-bar.css";

export const SCREEN_NAMES: Record<Screen, string> = {
  data: "Data",
  train: "Train",
  compare: "Compare",
  results: "Results",
  explain: "Explain",
  use: "Use",
  library: "Library",
};

export function TopBar(): ReactNode {
  const training = useLab((state) => state.run !== null);
  const inLibrary = useLab((state) => state.step === "library");
  return (
    <header className="top-bar">
      <span className="brand">
        <img src="icon.svg" alt="" width={24} height={24} />
        <span>Sentiment Lab</span>
      </span>
      <nav aria-label="Steps">
        <ol>
          {STEPS.map((step) => (
            <StepLink key={step} step={step} />
          ))}
        </ol>
      </nav>
      <div className="top-tools">
        {training ? <RunButtons /> : <span className="privacy">Your data stays on this device</span>}
        <button
          type="button"
          className="to-library"
          aria-current={inLibrary ? "page" : undefined}
          onClick={() => goTo("library")}
        >
          {SCREEN_NAMES.library}
        </button>
        <ThemeSwitch />
      </div>
    </header>
  );
}

function StepLink({ step }: { step: Step }): ReactNode {
  const current = useLab((state) => state.step === step);
  const reachable = useLab((state) => isReachable(step, state));
  return (
    <li>
      <button
        type="button"
        aria-current={current ? "step" : undefined}
        disabled={!reachable}
        onClick={() => goTo(step)}
      >
        {SCREEN_NAMES[step]}
      </button>
    </li>
  );
}
