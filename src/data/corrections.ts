import type { Source } from "./choose-columns";
import type { Inspection } from "./inspection";
import { labelKey } from "./labels";
import { deriveSeed } from "./random";
import type { Correction, RowMark } from "./read-options";
import { cellsOf } from "./table";
import { countOf } from "./wording";

export function markOf({ table, label = 0 }: Source, place: number): RowMark {
  const cells = cellsOf(table, place).slice(0, table.nativeColumnCount);
  return { file: table.name, line: table.line(place), check: deriveSeed(label, cells.join("\t")) };
}

/** The corrections of one file, by place in its table. A correction whose row now reads differently is passed over. */
export function correctionsIn(source: Source, corrections: Correction[]): Map<number, Correction> {
  const { table } = source;
  const own = corrections.filter(({ file }) => file === table.name);
  const byMark = new Map(own.map((each) => [`${each.line} ${each.check}`, each]));
  const lines = new Set(own.map(({ line }) => line));
  const found = new Map<number, Correction>();
  for (let place = 0; place < table.length; place++) {
    if (!lines.has(table.line(place))) continue;
    const { line, check } = markOf(source, place);
    const correction = byMark.get(`${line} ${check}`);
    if (correction) found.set(place, correction);
  }
  return found;
}

/** Gives the data set its `corrected` labels. All else, the counts included, stays as the files have it. */
export function withCorrections(inspection: Inspection, corrections: Correction[] = []): Inspection {
  const { dataset } = inspection;
  if (!dataset?.source || corrections.length === 0) return inspection;
  const { source, classes, labels } = dataset;
  const classOf = new Map(
    source.labels.map(({ value, className }) => [
      labelKey(value),
      className === null ? -1 : classes.indexOf(className),
    ]),
  );
  const byFile = new Map(source.files.map((file) => [file, correctionsIn(file, corrections)]));
  const inForce = new Set([...byFile.values()].flatMap((found) => [...found.values()]));
  const summary = { ...inspection.summary, corrections: corrections.filter((each) => inForce.has(each)) };
  let changed = 0;
  const corrected = labels.map((label, row) => {
    const [file, place] = source.locate(row);
    const value = byFile.get(file)?.get(place)?.label;
    const wanted = value === undefined ? -1 : (classOf.get(labelKey(value)) ?? -1);
    if (wanted < 0 || wanted === label) return label;
    changed++;
    return wanted;
  });
  if (changed === 0) return { ...inspection, summary };
  const note = `Training learns from your ${countOf(changed, "corrected label")}; counts and test scores keep to the file's own labels.`;
  return {
    ...inspection,
    dataset: { ...dataset, corrected },
    summary: { ...summary, notes: [...summary.notes, note] },
  };
}
