import { proxy } from "comlink";
import type {
  Attachment,
  Catalog,
  Comparison,
  ComparisonEvent,
  ComparisonRequest,
  JobEvent,
  ReadOptions,
  Row,
} from "../../lab/session";
import { attachFiles, findAttachmentState } from "../library/attachments";
import { discard, markUnsaved } from "../library/saving";
import { setAttachment, useLibrary } from "../library/store";
import { newJobId } from "../state/job-locks";
import { load } from "../state/loading";
import { adoptModel, reopenModel } from "../state/model-actions";
import { goTo } from "../state/navigation";
import { part } from "../state/parts";
import { alone, followRun, resumable, runJob, steerable } from "../state/run-actions";
import { cardOf, changeSetup, loadCatalog } from "../state/setup";
import { type LoadedData, type Setup, type Step, showError, sourceName, useLab } from "../state/store";
import { WorkerLost } from "../state/worker-connection";
import { setUpRun } from "../train-step/recipes";
import { chooseVectorFile } from "../train-step/vector-actions";
import { scoredRows } from "./scored-rows";
import { type CompareState, type Kind, type OtherFile, type Outcome, queueOf, subjectOf, useCompare } from "./store";
import { parseValues, sweepOf } from "./sweep-values";

export function requestOf(kind: Kind, state: CompareState, catalog: Catalog, setup: Setup): ComparisonRequest {
  const shared = { seed: setup.seed, backend: setup.backend, kernels: setup.kernels, testShare: setup.testShare };
  const { repeats, shares } = state;
  const entry = subjectOf(state, setup);
  if (kind === "ablation") return { ...shared, kind, entry, repeats };
  if (kind === "learning-curve") return { ...shared, kind, entry, repeats, shares };
  if (kind === "leaderboard") {
    const entries = queueOf(state, setup).map(({ key: _key, ...queued }) => queued);
    return { ...shared, kind, entries, repeats };
  }
  const { setting, values } = sweepOf(state.sweep, cardOf(catalog, entry.model), entry.settings);
  return { ...shared, kind, entry, setting, values: parseValues(values) };
}

export function show(kind: Kind, outcome: Outcome | undefined): void {
  useCompare.setState(({ outcomes }) => ({ outcomes: { ...outcomes, [kind]: outcome } }));
}

/** What is left of a comparison that was interrupted. */
export function cutShort(comparison: Comparison): Comparison {
  if (comparison.status !== "running") return comparison;
  const unfinished = ({ status }: Row): boolean => status === "waiting" || status === "running";
  const rows = comparison.rows.map((row): Row => (unfinished(row) ? { ...row, status: "stopped" } : row));
  return { ...comparison, status: "stopped", rows };
}

function scoredCount(comparison?: Comparison): number {
  return comparison ? scoredRows(comparison).length : 0;
}

/** With the id of one that is on screen, it goes on with that one. */
export async function runComparison(
  request: ComparisonRequest,
  job: Omit<Outcome, "comparison"> & { data: LoadedData },
): Promise<void> {
  const { kind } = request;
  const earlier = useCompare.getState().outcomes[kind];
  let latest = earlier?.id === job.id ? earlier.comparison : undefined;
  let follower = followRun();
  let followed = "";
  let ended = false;
  let isLost = false;
  function update(comparison: Comparison): void {
    if (!latest) useCompare.setState({ setupOpen: false });
    // On its way back through the rows that it had finished, it has nothing new to show.
    if (scoredCount(comparison) < scoredCount(latest)) return;
    latest = comparison;
    show(kind, { ...job, comparison });
  }
  function onEvent(event: JobEvent<ComparisonEvent>): void {
    if (ended) return;
    if (event.type === "unsaved") markUnsaved(job.id, event.message);
    else if (event.type === "update") update(event.comparison);
    else {
      if (followed !== `${event.row} ${event.repeat}`) {
        followed = `${event.row} ${event.repeat}`;
        follower.end();
        follower = followRun({ repeat: event.repeat });
      }
      follower.onEvent(event.event);
    }
  }
  try {
    const comparison = await resumable(job, (where) => {
      followed = "";
      return part("compare").compare(where, request, job.means, proxy(onEvent));
    });
    if (comparison) update(comparison);
  } catch (error) {
    isLost = error instanceof WorkerLost;
    throw error;
  } finally {
    ended = true;
    follower.end();
    if (latest && scoredCount(latest) > 0) {
      show(kind, { ...job, comparison: cutShort(latest) });
      if (earlier && earlier.id !== job.id) part("library").close(earlier.id).catch(showError);
    } else {
      show(kind, earlier?.id === job.id ? undefined : earlier);
      useCompare.setState({ setupOpen: true });
      // Its first row may have epochs behind it.
      if (!isLost) discard(job.id);
    }
  }
  const failure = latest?.rows.find(({ error }) => error);
  if (failure && scoredCount(latest) === 0) throw new Error(failure.error);
}

/** One that ends with no score, by an error or by Stop, leaves the one before it on screen. */
export function compare(kind: Kind): Promise<void> {
  return runJob("Comparing", async (catalog, { data, setup }) => {
    if (!data) return;
    const request = { ...requestOf(kind, useCompare.getState(), catalog, setup), read: data.options };
    const means = { threads: setup.threads, vectorFile: setup.vectorFile };
    const job = { id: newJobId(), data, means, source: sourceName(data.files) };
    await alone(job.id, () => runComparison(request, job));
  });
}

export function openRow({ id, data, source, comparison: { plan }, means }: Outcome, row: Row, step: Step): void {
  load("Opening the model", async () => {
    const { file, tested } = await part("compare").rowModel(id, row.id);
    const view = await reopenModel(file, tested, data);
    const runs = row.result?.reports.length ?? 1;
    const details = [row.label !== view.name && row.label, runs > 1 && `first of ${runs} runs`].filter(Boolean);
    const name = details.length > 0 ? `${view.name} (${details.join("; ")})` : view.name;
    adoptModel({ ...view, name }, { source, trainedOn: view.tested ? data : null, saved: false });
    // Until it is edited, Compare's form follows the Train step's, which is about to change.
    const { setup } = useLab.getState();
    useCompare.setState((state) => ({ queue: queueOf(state, setup), subject: subjectOf(state, setup) }));
    setUpRun(await loadCatalog(), view.report, plan.testShare);
    changeSetup({ backend: plan.backend });
    if (means.vectorFile instanceof File && means.vectorFile !== setup.vectorFile) chooseVectorFile([means.vectorFile]);
    goTo(step);
  });
}

type TestState = Omit<OtherFile, "files">;

/** Shows a test on another file, or closes it. */
export function showOtherFile(attachment: Attachment | undefined): void {
  useCompare.setState({
    otherFile: attachment ? { ...(attachment.state as TestState), files: attachment.files } : null,
  });
  setAttachment("test", attachment);
}

/** Without `givenOptions`, files that this model was tested on before get the columns and label matches that they had. */
export function testOnFiles(files: File[], givenOptions?: ReadOptions): Promise<void> {
  return runJob("Testing", async (_catalog, { model }) => {
    if (!model) return;
    const open = useLibrary.getState().attachments.test;
    const attached = open?.files === files ? open : await attachFiles("test", files);
    const earlier = await findAttachmentState<TestState>(attached);
    const options = givenOptions ?? (earlier?.model.id === model.id ? earlier.options : {});
    const test = await steerable(() => part("compare").testOnFiles(attached.files, options));
    if (!test) return;
    const { id, name, source, classes, report } = model;
    const state: TestState = { ...test, options, model: { id, name, source, classes, report } };
    showOtherFile({ ...attached, modelId: id, description: `Test on another file · of ${name}`, state });
  });
}
