import { attachModelName } from "../../basics/model-name";
import type { Item } from "../../lab/session";
import { download } from "../common/download";
import { show } from "../compare-step/actions";
import { useCompare } from "../compare-step/store";
import { MODEL_EXTENSION } from "../state/data-actions";
import { load } from "../state/loading";
import { reopenModel } from "../state/model-actions";
import { part } from "../state/parts";
import { forgetSelectedRows, select } from "../state/selection";
import { type LoadedData, showError, sourceName, useLab } from "../state/store";
import { inWorker } from "../state/worker";
import { closeAttachment } from "./open-attachment";
import { forgetPlace } from "./place";
import { inTurn, saveAgain } from "./saving";
import { changeWork, dropWorks, useLibrary } from "./store";

export async function rename(id: string, name: string): Promise<void> {
  await inTurn(() => part("library").rename(id, name)).catch(showError);
  useLab.setState(({ model }) => ({ model: model?.id === id ? { ...model, name } : model }));
}

async function applyItemName(files: File[], name: string): Promise<File[]> {
  return files.length === 0 || name === sourceName(files)
    ? files
    : [await part("library").exportUnderName(files, name)];
}

async function filesOf({ id, kind, name }: Item): Promise<File[]> {
  const library = part("library");
  if (kind === "data") return applyItemName((await library.data(id))?.files ?? [], name);
  if (kind === "model") return [attachModelName((await library.model(id)).file, name, name + MODEL_EXTENSION)];
  if (kind !== "comparison" && kind !== "run") return applyItemName((await library.attachment(id, kind)).files, name);
  const { comparison } = await library.comparison(id);
  return [new File([await part("compare").tableFile(comparison, "csv")], `${name}.csv`)];
}

/** A data set's files as they came, a model's file, or a comparison's table. */
export function exportItem(item: Item): void {
  load(`Exporting ${item.name}`, async () => (await filesOf(item)).forEach(download));
}

/** Leaves no row of it in this tab: not on screen, and not behind a model or a comparison. */
async function closeData(id: string): Promise<void> {
  const isIt = (data?: LoadedData | null): boolean => data?.id === id;
  for (const outcome of Object.values(useCompare.getState().outcomes)) {
    if (outcome && isIt(outcome.data)) show(outcome.comparison.plan.kind, { ...outcome, data: null });
  }
  for (const { subject } of useLibrary.getState().works) {
    if (subject.kind !== "model" || !isIt(subject.model.trainedOn)) continue;
    changeWork(subject.model.id, { subject: { kind: "model", model: { ...subject.model, trainedOn: null } } });
  }
  const { data, model } = useLab.getState();
  if (model && isIt(model.trainedOn)) {
    await reopenModel(model.file, undefined, null);
    useLab.setState({ model: { ...model, trainedOn: null } });
    forgetSelectedRows();
  }
  if (isIt(data) || isIt(model?.trainedOn)) select({ text: "", truth: null });
  if (isIt(data)) {
    await inWorker((session) => session.closeData());
    useLab.setState({ data: null });
  }
}

async function close(id: string): Promise<void> {
  const { model } = useLab.getState();
  if (model?.id === id) {
    await inWorker((session) => session.closeModel());
    useLab.setState({ model: null });
  }
  for (const outcome of Object.values(useCompare.getState().outcomes)) {
    if (outcome?.id === id) show(outcome.comparison.plan.kind, undefined);
  }
  closeAttachment(id);
  await closeData(id);
}

/** What is deleted also leaves the screen. The room may be what a failed save lacked. */
export function remove(ids: string[]): Promise<void> {
  return load("Deleting", async () => {
    for (const id of await inTurn(() => part("library").remove(ids))) await close(id);
    saveAgain("failed");
  });
}

/** The reload leaves nothing in this tab's memory either. */
export function removeEverything(): void {
  load("Deleting everything", async () => {
    await inTurn(() => part("library").clear());
    forgetPlace();
    dropWorks(() => true);
    location.reload();
  });
}
