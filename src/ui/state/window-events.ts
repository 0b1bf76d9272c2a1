import { startLibrary } from "../library/start";
import { openFiles, openPasted } from "./data-actions";
import { followHistory, screenInHistory } from "./navigation";
import { useLab } from "./store";

/** History, saved work, and files dropped or pasted anywhere on the page. */
export function watchWindow({ restore = true } = {}): void {
  // Chrome keeps the history's state when a link leads to the address that is already open, but that is a new visit.
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const returning = restore && arrival?.type !== "navigate" && screenInHistory() !== undefined;
  if (!returning) history.replaceState(useLab.getState().step, "");
  window.addEventListener("popstate", followHistory);
  startLibrary(returning);

  const showDropTarget = (shown: boolean): boolean => document.body.classList.toggle("dragging", shown);
  window.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    showDropTarget(!(event.target instanceof Element && event.target.closest("[data-own-drop]")));
  });
  window.addEventListener("dragleave", (event) => event.relatedTarget === null && showDropTarget(false));
  window.addEventListener("drop", (event) => {
    showDropTarget(false);
    if (event.defaultPrevented || !event.dataTransfer?.files.length) return;
    event.preventDefault();
    openFiles([...event.dataTransfer.files]);
  });

  window.addEventListener("paste", ({ target, clipboardData }) => {
    const inField = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
    if (!inField && clipboardData && useLab.getState().step === "data") openPasted(clipboardData);
  });
}
