import type { ComparisonPlan, DataRef } from "../../lab/session";
import { part } from "../state/parts";
import { type LoadedData, sourceName } from "../state/store";
import { checkCopied } from "./attachments";
import { knownOptions, type Subject } from "./store";

const COMPARISON_NAMES: Record<ComparisonPlan["kind"], string> = {
  leaderboard: "Leaderboard",
  ablation: "Ablation",
  sweep: "Sweep",
  "learning-curve": "Learning curve",
};

function getDataRef(data: LoadedData | null): DataRef | undefined {
  return data ? { id: data.id, options: data.options } : undefined;
}

async function writeData(data: LoadedData, anew: boolean): Promise<string | null> {
  const { id, files, hashes, options, inactive, summary, isSample, address } = data;
  const name = isSample ? "Sample reviews" : sourceName(files);
  const counts = { rows: summary.usable, classes: summary.classes.length };
  await part("library").preserveOptions(id, [options, knownOptions.get(id) ?? {}]);
  const about = { id, name, options, inactive, isSample, address, ...counts };
  const savedId = await part("library").keepData({ files, hashes }, about, anew);
  knownOptions.set(id, options);
  return savedId;
}

/** Gives its item's id, or null if it was deleted and is not to be made anew. */
export async function write(subject: Subject, anew: boolean): Promise<string | null> {
  if (subject.kind === "data") return writeData(subject.data, anew);
  if (subject.kind === "model") {
    const { id, runId, name, source, replay, trainedOn, file, classes, report, tested } = subject.model;
    const origin = { name, source, replay, data: getDataRef(trainedOn) };
    return part("library").keepModel({ id, file, classes, report, tested }, origin, runId);
  }
  if (subject.kind === "run") {
    const { id, name, data, request } = subject.job;
    return part("library").keepRun(id, request, { name, source: sourceName(data.files), data: getDataRef(data) }, anew);
  }
  if (subject.kind !== "comparison") {
    checkCopied(subject.attachment);
    return part("library").keepAttachment(subject.attachment, sourceName(subject.attachment.files), anew);
  }
  const { id, comparison, means, source, data } = subject.outcome;
  const origin = { name: COMPARISON_NAMES[comparison.plan.kind], source, data: getDataRef(data) };
  return part("library").keepComparison(id, comparison, means, origin, anew);
}
