import type { Item } from "../../lab/session";
import { counted, score } from "../common/format";

const WHEN = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

export function savedWhen({ savedAt }: Item): string {
  return WHEN.format(savedAt);
}

export function isResumable(item: Item): boolean {
  return item.kind === "run" || (item.kind === "comparison" && !item.finished);
}

/** What tells an item from others of its name. */
export function summaryOf(item: Item): string {
  if (item.kind === "data") {
    if (item.rows === 0) return "Data set, its columns not yet chosen";
    return `${counted(item.rows, "text")} in ${counted(item.classes, "class", "classes")}`;
  }
  if ("description" in item) return item.description;
  // The isolates keep a right-to-left name from reordering the line.
  const source = `\u2068${item.source}\u2069`;
  if (item.kind === "model") {
    const result = item.macroF1 === undefined ? "Not tested" : `Macro-F1 ${score(item.macroF1)}, seed ${item.seed}`;
    return `${result} · from ${source}`;
  }
  if (item.kind === "comparison") return `${item.done} of ${item.rows} rows done · on ${source}`;
  return `Unfinished${item.epochs > 0 ? `, saved after epoch ${item.epochs}` : ""} · on ${source}`;
}
