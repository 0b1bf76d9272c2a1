import { serializeOptions } from "../../basics/serialize-options";
import type { AttachmentKind, DataRef, Item, ItemOf, ReadOptions } from "../../lab/session";
import { cutShort, runComparison, show } from "../compare-step/actions";
import { type Outcome, useCompare } from "../compare-step/store";
import { useResultsView } from "../results-step/store";
import { showData } from "../state/data-actions";
import { load } from "../state/loading";
import { adoptModel, reopenModel } from "../state/model-actions";
import { goTo } from "../state/navigation";
import { part } from "../state/parts";
import { alone, runJob, runTraining, steer, updateRun } from "../state/run-actions";
import { select } from "../state/selection";
import { type LoadedData, type PageModel, showError, useLab } from "../state/store";
import { inWorker } from "../state/worker";
import { openAttachment } from "./open-attachment";
import type { Place } from "./place";
import { findItem, holdSaved, knownOptions } from "./store";

const NO_DATA = "Its data set is no longer in the library: open the same file again, and then resume it.";
const NO_MODEL = "Its model is no longer in the library: open or train a model, and then open this file again.";
const GONE = "What was open here is no longer in the library: it was deleted, or the browser cleared its storage.";

function openWithId(id: string): LoadedData | null {
  const { data } = useLab.getState();
  return data?.id === id ? data : null;
}

/** Data that this tab holds need not be parsed again. */
function heldData({ id, options }: DataRef): LoadedData | undefined {
  const { data, model } = useLab.getState();
  const held = [data, model?.trainedOn, ...Object.values(useCompare.getState().outcomes).map((each) => each?.data)];
  const isIt = (each?: LoadedData | null): each is LoadedData =>
    each?.id === id && serializeOptions(each.options) === serializeOptions(options);
  return held.find(isIt);
}

async function storedData(id: string): Promise<Omit<LoadedData, "summary"> | null> {
  const stored = await part("library").data(id);
  if (!stored) return null;
  const { files, item } = stored;
  const { options, inactive, isSample, address } = item;
  return { id, files, hashes: item.files, options, inactive, isSample, address };
}

/** Makes it the open data, read as it last was unless options are given. Gives false if the library lacks it. */
async function openData(id: string, givenOptions?: ReadOptions): Promise<boolean> {
  if (openWithId(id)) return true;
  const stored = await storedData(id);
  if (!stored) return false;
  const options = givenOptions ?? stored.options;
  const summary = await inWorker((session) => session.openData(stored.files, options, false));
  const data = { ...stored, options, summary };
  knownOptions.set(id, options);
  holdSaved({ kind: "data", data });
  showData(data);
  return true;
}

/** The data as it was read for a run, which is the open data unless that has changed since. */
async function dataAsItWas(ref?: DataRef): Promise<LoadedData | null> {
  if (!ref) return null;
  const held = heldData(ref);
  if (held) return held;
  const stored = openWithId(ref.id) ?? (await storedData(ref.id));
  if (!stored) return null;
  const other = { files: stored.files, options: ref.options };
  return { ...stored, ...other, summary: await inWorker((session) => session.summarise(other)) };
}

/** A model or a table is worth opening without its data. */
function dataIfAny(ref?: DataRef): Promise<LoadedData | null> {
  return dataAsItWas(ref).catch(() => null);
}

async function openModel(id: string): Promise<void> {
  const { item, file, tested } = await part("library").model(id);
  const data = await dataIfAny(item.data);
  const view = { ...(await reopenModel(file, tested, data)), name: item.name };
  const origin = { source: item.source, replay: item.replay, trainedOn: view.tested ? data : null, saved: false };
  adoptModel(view, origin, { fromLibrary: true });
}

async function openComparison(id: string): Promise<Outcome> {
  const { item, comparison, means } = await part("library").comparison(id);
  const outcome = {
    id,
    comparison: cutShort(comparison),
    means,
    source: item.source,
    data: await dataIfAny(item.data),
  };
  holdSaved({ kind: "comparison", outcome });
  show(comparison.plan.kind, outcome);
  return outcome;
}

/** It is read only once this tab has it alone, as another may have finished it by then. */
function resumeRun(id: string): Promise<void> {
  return runJob("Training", () =>
    alone(id, async () => {
      const { item, request } = await part("library").run(id);
      const data = await dataAsItWas(item.data);
      if (!data) throw new Error(NO_DATA);
      const job = { id, name: item.name, data, request };
      holdSaved({ kind: "run", job });
      await runTraining(job, { resumed: true });
    }),
  );
}

function resumeComparison(id: string): Promise<void> {
  return runJob("Comparing", () =>
    alone(id, async () => {
      const { comparison, data, ...job } = await openComparison(id);
      if (!data) throw new Error(NO_DATA);
      await runComparison(comparison.plan, { ...job, data });
    }),
  );
}

/** If its own model was deleted, a scored file opens with the model in use. */
async function openWithModel({ id, kind, modelId }: ItemOf<AttachmentKind>): Promise<void> {
  const modelItem = modelId === undefined ? undefined : findItem(modelId);
  if (modelItem?.kind === "model" && modelItem.id !== useLab.getState().model?.id) {
    if (modelItem.data) await openData(modelItem.data.id).catch(showError);
    await openModel(modelItem.id);
  }
  const { data, model } = useLab.getState();
  if (kind !== "vectors" && !model) throw new Error(NO_MODEL);
  await openAttachment(id, kind);
  if (kind === "test") useCompare.setState({ question: "cross-domain" });
  goTo(({ report: "use", test: "compare", vectors: data ? "train" : "data" } as const)[kind]);
}

/** What was made from a data set brings that along. With `resume`, a job goes on. */
export function openItem(item: Item, { resume = item.kind === "run", stay = false } = {}): Promise<void> {
  return load(`Opening ${item.name}`, async () => {
    if (item.kind === "data") {
      if (!(await openData(item.id))) throw new Error("That data set is no longer in the library.");
      return goTo("data");
    }
    if ("description" in item) return openWithModel(item);
    const hasData = item.data && !stay && (await openData(item.data.id).catch(showError));
    if (resume && !hasData) throw new Error(NO_DATA);
    if (item.kind === "model") {
      await openModel(item.id);
      if (!stay) goTo("results");
    } else if (item.kind === "run") {
      resumeRun(item.id);
      goTo("train");
    } else {
      const { comparison } = await openComparison(item.id);
      useCompare.setState({ question: comparison.plan.kind, setupOpen: false });
      if (resume) resumeComparison(item.id);
      goTo("compare");
    }
  });
}

/** For a model that could not be saved. */
export function returnToModel(model: PageModel): Promise<void> {
  return load(`Opening ${model.name}`, async () => {
    const { tested } = await reopenModel(model.file, model.tested, model.trainedOn);
    adoptModel({ ...model, tested }, { ...model, trainedOn: tested ? model.trainedOn : null });
  });
}

/** One thing that cannot be brought back does not hold up the others. */
export async function returnTo(place: Place): Promise<void> {
  const { data, model, comparisons, attachments = [], job, setup, compare, text, results } = place;
  useLab.setState({ setup });
  useCompare.setState(compare);
  select({ text });
  const { items } = await part("library").list();
  const isThere = (id: string): boolean => items.some((item) => item.id === id);
  // A run stays in the library until its model is committed, and then makes that model again.
  const expectedModel = job && isThere(job.id) ? undefined : model;
  if (![data?.id, expectedModel, ...comparisons, ...attachments].every((id) => !id || isThere(id))) {
    useLab.setState({ notice: { tone: "info", message: GONE } });
  }
  // A record of 0.2.0 has no `attachments`, and its read options predate the library's migration.
  if (data) await openData(data.id, place.attachments && data.options).catch(showError);
  if (model && isThere(model)) await openModel(model).catch(showError);
  if (results && useLab.getState().model) {
    select(results.selection);
    useResultsView.setState(results.view);
  }
  for (const id of comparisons.filter(isThere)) await openComparison(id).catch(showError);
  for (const item of items) {
    if (!("description" in item && attachments.includes(item.id))) continue;
    if (item.kind !== "report" || useLab.getState().model) await openAttachment(item.id, item.kind).catch(showError);
  }
  if (!job || !isThere(job.id)) return;
  (comparisons.includes(job.id) ? resumeComparison : resumeRun)(job.id);
  if (job.paused) steer("pause");
  updateRun(job.display ?? {});
}
