import { proxy } from "comlink";
import { create } from "zustand";
import type { ScoringProgress } from "../../lab/report/batch";
import type { ReportChoices } from "../../lab/report/choices";
import type { Attachment, ReadOptions } from "../../lab/session";
import type { Analysis, ScoredFile } from "../../lab/session/use";
import { type AttachedFiles, attachFiles } from "../library/attachments";
import { setAttachment } from "../library/store";
import { useReport } from "../report/store";
import { load } from "../state/loading";
import { part } from "../state/parts";
import { useSelection } from "../state/selection";
import { type LoadedData, messageOf, useLab } from "../state/store";
import { onWorkerLost } from "../state/worker";
import { findSavedReport, type ReportState, saveReport } from "./saved-report";

export interface Scored extends ScoredFile {
  /** A copy of the user's file. */
  file: File;
  attached: AttachedFiles;
  read: ReadOptions;
  /** The data that the model was trained on, if it is at hand. */
  own: LoadedData | null;
}

interface Scoring {
  busy: { label: string; progress?: ScoringProgress } | null;
  /** Why the last job gave nothing. */
  outcome: { message: string; isError: boolean } | null;
  scored: Scored | null;
  choices: ReportChoices | null;
  analysis: (Analysis & { choices: ReportChoices }) | null;
}

const NOTHING: Scoring = { busy: null, outcome: null, scored: null, choices: null, analysis: null };

export const useScoring = create<Scoring>(() => NOTHING);
useScoring.subscribe(({ analysis }) => useReport.setState({ report: analysis?.report ?? null }));

let newestJob = 0;

/** The worker stops a job when a newer one starts, so only the newest has a say. Gives null unless it finished. */
export async function runScoringJob<Result>(
  label: string,
  work: (onProgress: (progress: ScoringProgress) => void) => Promise<Result | null>,
): Promise<Result | null> {
  const job = ++newestJob;
  const show = (change: Partial<Scoring>): void => {
    if (job === newestJob) useScoring.setState(change);
  };
  show({ busy: { label }, outcome: null });
  try {
    // Progress comes on a channel of its own, and can arrive after the result.
    const result = await work((progress) => useScoring.getState().busy && show({ busy: { label, progress } }));
    if (result === null) show({ outcome: { message: "Stopped before it was finished.", isError: false } });
    return job === newestJob ? result : null;
  } catch (error) {
    show({ outcome: { message: messageOf(error), isError: true } });
    return null;
  } finally {
    show({ busy: null });
  }
}

function resetReport(attachment?: Attachment): void {
  if (useScoring.getState().busy) stopScoring();
  newestJob++;
  useScoring.setState(NOTHING);
  setAttachment("report", attachment);
}

// What one model said is not shown as another's, and a report must not outlive the deleted rows that it refers to.
useLab.subscribe(({ model }, { model: before }) => {
  if (model?.id !== before?.id || (before?.trainedOn && !model?.trainedOn)) resetReport();
});

useScoring.subscribe(({ scored, analysis }, before) => {
  const { model } = useLab.getState();
  if (scored && analysis && model && analysis !== before.analysis) saveReport(scored, analysis.choices, model);
});

// A new worker needs the scored rows again, unless scoring them is what ended the last one.
onWorkerLost(() => {
  const { scored, busy } = useScoring.getState();
  if (scored && !busy) scoreAttached(scored.attached);
});

export function stopScoring(): void {
  part("use").stop();
}

export async function changeReport(change: Partial<ReportChoices>): Promise<void> {
  const choices = { ...useScoring.getState().choices, ...change } as ReportChoices;
  useScoring.setState({ choices });
  const analysis = await runScoringJob("Making the report", () => part("use").analyse(choices));
  if (analysis) useScoring.setState({ analysis: { ...analysis, choices } });
  else if (useScoring.getState().choices === choices) {
    useScoring.setState((state) => ({ choices: state.analysis?.choices ?? choices }));
  }
}

async function scoreAttached(
  attached: AttachedFiles,
  read?: ReadOptions,
  kept?: Partial<ReportChoices>,
): Promise<void> {
  const { data, model } = useLab.getState();
  if (!model) return;
  const [file] = attached.files;
  const saved = await findSavedReport(attached, model).catch((): Partial<ReportState> => ({}));
  // New labels are read as the training labels were: if 1 and 2 stars were "negative" then, they are now.
  const options = read ?? saved.read ?? { labels: model.trainedOn?.options.labels };
  const sureFrom = useSelection.getState().threshold ?? saved.sureFrom;
  const scored = await runScoringJob(`Scoring ${file.name}`, (onProgress) =>
    part("use").score(file, { read: options, sureFrom, cachedOutputs: saved.cachedOutputs }, proxy(onProgress)),
  );
  if (!scored) return;
  const own = scored.ownDataOpen ? data : model.trainedOn;
  useScoring.setState({
    scored: { ...scored, file, attached, read: options, own },
    choices: { ...scored.guesses, ...kept, ...saved.choices },
    analysis: null,
  });
  await changeReport({});
}

/** `kept` are choices that have been made for this file already. Those of its saved report come first. */
export async function scoreFile(file: File, read?: ReadOptions, kept?: Partial<ReportChoices>): Promise<void> {
  const { scored } = useScoring.getState();
  let attached = scored?.file === file ? scored.attached : undefined;
  if (!attached) {
    await load(`Reading ${file.name}`, async () => {
      attached = await attachFiles("report", [file]);
    });
  }
  if (attached) await scoreAttached(attached, read, kept);
}

/** Shows a report from the library, or closes the open one. */
export function showSavedReport(attachment: Attachment | undefined): void {
  resetReport(attachment);
  if (attachment) scoreAttached(attachment);
}

export function scoreDropped(files: File[]): void {
  if (files.length === 1) scoreFile(files[0]);
  else if (files.length > 1) {
    useScoring.setState({ outcome: { message: "Files are scored one at a time: choose one.", isError: true } });
  }
}

/** Reads it as the Data step does. */
export function scoreOpenFile({ options, summary }: LoadedData, file: File): void {
  const { textColumns = [] } = summary.files.find(({ name }) => name === file.name) ?? {};
  const own = { ...options.files?.[file.name], ...(textColumns.length > 0 && { textColumns }) };
  const kept = options.dateColumn === undefined ? {} : { dateColumn: options.dateColumn };
  scoreFile(file, { ...options, files: { [file.name]: own } }, { ...kept, dateOrder: options.dateOrder ?? null });
}
