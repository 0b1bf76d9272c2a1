import { useCompare } from "../compare-step/store";
import { type LabState, SCREENS, type Screen, useLab } from "./store";

export function isReachable(screen: Screen, { data, model }: LabState): boolean {
  if (screen === "data" || screen === "library") return true;
  if (screen === "compare")
    return (data ?? model) !== null || Object.values(useCompare.getState().outcomes).some(Boolean);
  return (screen === "train" ? data : model) !== null;
}

/** Each move is a history entry, so that Back returns to the screen before. The address stays as it is. */
export function goTo(screen: Screen): void {
  if (useLab.getState().step !== screen) history.pushState(screen, "");
  useLab.setState({ step: screen });
  window.scrollTo(0, 0);
}

/** Nothing for an entry that the lab did not make: a first visit, or a link. */
export function screenInHistory(): Screen | undefined {
  return SCREENS.find((name) => name === history.state);
}

/** Shows the current entry's screen, or the Data step if there is no longer anything to show on it. */
export function followHistory(): void {
  const screen = screenInHistory() ?? useLab.getState().step;
  history.replaceState(screen, "");
  useLab.setState((state) => ({ step: isReachable(screen, state) ? screen : "data" }));
}
