import { proxy } from "comlink";
import { create } from "zustand";
import type { RunReport } from "../../../lab/session";
import type { DownloadFormat, TableDownload } from "../../../lab/table-output";
import type { Correction, RowMark, Suspects } from "../../../lab/understand/types";
import { inTurn } from "../../library/saving";
import { reread } from "../../state/data-actions";
import { loadsFinished } from "../../state/loading";
import { part } from "../../state/parts";
import { showError, useLab } from "../../state/store";

export interface LabelCheck {
  /** The rows and the split that it is about. It outlasts a model, so the list is still there after training again. */
  subject: string;
  /** The data set that it is saved with. */
  dataId?: string;
  /** The run that it was started from, if that had no corrections. */
  before?: RunReport;
  share: number;
  result?: Suspects;
  offset: number;
  withTestRows: boolean;
}

export const useLabelCheck = create<{ check: LabelCheck | null }>(() => ({ check: null }));

// Storage failures show as a failed save of the data set, and a check can be run again, so neither needs a message.
useLabelCheck.subscribe(({ check }, before) => {
  const { dataId, result } = check ?? {};
  // A check that replaces another data set's has just been read from the library.
  if (!dataId || !result || dataId !== before.check?.dataId) return;
  inTurn(() => part("library").saveLabelCheck(dataId, check)).catch(() => {});
});

async function restoreCheck(dataId: string | undefined): Promise<void> {
  if (!dataId) return;
  const saved = await inTurn(() => part("library").readContent(dataId, "labelCheck")).catch(() => undefined);
  if (saved && useLab.getState().data?.id === dataId) {
    useLabelCheck.setState(({ check }) => ({ check: check?.dataId === dataId ? check : (saved as LabelCheck) }));
  }
}

restoreCheck(useLab.getState().data?.id);
useLab.subscribe(({ data }, before) => data?.id !== before.data?.id && restoreCheck(data?.id));

export function changeCheck(subject: string, change: Partial<LabelCheck>): void {
  useLabelCheck.setState(({ check }) => ({ check: check?.subject === subject ? { ...check, ...change } : check }));
}

export async function checkLabels(subject: string, before?: RunReport): Promise<void> {
  const dataId = useLab.getState().data?.id;
  useLabelCheck.setState({ check: { subject, dataId, before, share: 0, offset: 0, withTestRows: false } });
  try {
    const result = await part("understand").checkLabels(proxy((share) => changeCheck(subject, { share })));
    if (result) changeCheck(subject, { result });
  } catch (error) {
    useLabelCheck.setState({ check: null });
    showError(error);
  }
}

export function stopCheck(): void {
  useLabelCheck.setState({ check: null });
  part("understand").stopLabelCheck().catch(showError);
}

export function isSameRow(a: RowMark, b: RowMark): boolean {
  return a.file === b.file && a.line === b.line && a.check === b.check;
}

/** Null gives the row its own label back. */
export function correct(mark: RowMark, label: string | null): void {
  reread(({ corrections = [] }) => {
    const others = corrections.filter((other) => !isSameRow(other, mark));
    return { corrections: label === null ? others : [...others, { ...mark, label }] };
  });
}

/** Corrections that were made under another label column are not on screen, so they stay. */
export async function undoCorrections(undone: Correction[]): Promise<void> {
  const othersIn = (all: Correction[] = []): Correction[] =>
    all.filter((each) => !undone.some((other) => isSameRow(each, other)));
  reread(({ corrections }) => ({ corrections: othersIn(corrections) }));
  await loadsFinished();
  const run = (): void => reread(({ corrections }) => ({ corrections: [...othersIn(corrections), ...undone] }));
  const action = { label: "Bring them back", run };
  useLab.setState({ notice: { tone: "info", message: "The corrections were undone.", action } });
}

export async function exportCorrectedFile(file: string, format: DownloadFormat): Promise<TableDownload> {
  await loadsFinished();
  return part("understand").exportCorrectedFile(file, useLab.getState().data?.options.corrections ?? [], format);
}
