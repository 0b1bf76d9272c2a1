import { attachModelName } from "../../basics/model-name";
import type { ModelView } from "../../lab/session";
import { download } from "../common/download";
import { dropWorks, findItem, holdSaved } from "../library/store";
import { goTo } from "./navigation";
import { forgetSelectedRows } from "./selection";
import { type LoadedData, otherData, type PageModel, useLab } from "./store";
import { inWorker } from "./worker";

/** Shows a model, under its library name if it has one. It is saved, unless it has just come `fromLibrary`. */
export function adoptModel(
  view: ModelView,
  { source, trainedOn, saved, replay, runId }: Pick<PageModel, "source" | "trainedOn" | "saved" | "replay" | "runId">,
  { fromLibrary = false } = {},
): void {
  const name = findItem(view.id)?.name ?? view.givenName ?? view.name;
  const model = { ...view, name, source, trainedOn, saved, replay, runId };
  if (fromLibrary) holdSaved({ kind: "model", model });
  else dropWorks(({ id }) => id === model.id);
  useLab.setState({ model });
  forgetSelectedRows();
}

export async function openModelFile(file: File): Promise<void> {
  adoptModel(await inWorker((session) => session.openModel(file)), { source: file.name, trainedOn: null, saved: true });
  goTo("results");
}

/** Gives a model back to the worker. The view has `tested` only if its test texts are there again. */
export function reopenModel(file: File, tested: ModelView["tested"], data: LoadedData | null): Promise<ModelView> {
  return inWorker((session) => (data ? session.openModel(file, tested, otherData(data)) : session.openModel(file)));
}

export function downloadModel({ id, file, name }: PageModel): void {
  download(attachModelName(file, name));
  useLab.setState(({ model }) => ({ model: model?.id === id ? { ...model, saved: true } : model }));
}
