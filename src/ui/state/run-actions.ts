import { proxy } from "comlink";
import type { Catalog, Job, JobEvent, RunEvent } from "../../lab/session";
import { discard, inTurn, keep, markUnsaved, refresh, waitForSaves } from "../library/saving";
import { dropWorks, type TrainingJob } from "../library/store";
import { RunCurves } from "./curve";
import { claimJob, newJobId } from "./job-locks";
import { loadsFinished } from "./loading";
import { adoptModel } from "./model-actions";
import { goTo } from "./navigation";
import { part } from "./parts";
import { changedSettings, chosenModel, loadCatalog } from "./setup";
import {
  type LabState,
  type LiveRun,
  type LoadedData,
  messageOf,
  otherData,
  showError,
  sourceName,
  useLab,
} from "./store";
import { inWorker } from "./worker";
import { type RemoteSession, WorkerLost } from "./worker-connection";

/** The page competes with training for cores, so it redraws only this often. */
const REDRAW_MS = 400;

/** How often one job may lose its worker and go on by itself. */
const MOST_RECOVERIES = 2;

const RECOVERED = "The lab’s background worker stopped unexpectedly, so the run went on from where it was last saved.";
const GAVE_UP =
  "The lab’s background worker keeps stopping, perhaps for lack of memory. Close other tabs and resume the run from the library, or choose a smaller model.";

export function updateRun(change: Partial<LiveRun>): void {
  useLab.setState(({ run }) => ({ run: run && { ...run, ...change } }));
}

/**
 * The timer only paces drawing: training never waits for the page. A resumed run keeps the curves on screen until the
 * worker sends its own.
 */
export function followRun(start: Partial<LiveRun> = {}): { onEvent(event: RunEvent): void; end(): void } {
  let curves: RunCurves | undefined;
  const notices: string[] = [];
  let unshown: Partial<LiveRun> = {};
  let due = false;
  let ended = false;
  updateRun({ phase: "Getting ready", ...("repeat" in start && { progress: undefined }), ...start });
  function show(): void {
    due = false;
    if (!ended) updateRun({ ...unshown, ...(curves && { curves: curves.points() }), notices: [...notices] });
    unshown = {};
  }
  return {
    onEvent(event) {
      if (event.type === "phase") unshown.phase = event.message;
      else if (event.type === "backend") unshown.backend = event.choice;
      else if (event.type === "interim") unshown.interim = event;
      else if (event.type === "notice") notices.push(event.message);
      else if (event.type === "curve") {
        curves = new RunCurves();
        for (const point of event.curve) curves.add(point);
      } else {
        curves ??= new RunCurves();
        curves.add(event.progress.point);
        unshown = { ...unshown, phase: "", progress: event.progress };
      }
      if (!due) setTimeout(show, REDRAW_MS);
      due = true;
    },
    end() {
      ended = true;
    },
  };
}

/** One job at a time has Pause and Stop in the top bar. */
export async function runJob(
  job: LiveRun["job"],
  work: (catalog: Catalog, state: LabState) => Promise<void>,
): Promise<void> {
  if (useLab.getState().run) return;
  useLab.setState({ run: { job, status: "running", phase: "Getting ready", curves: [] } });
  useLab.setState(({ notice, restoring }) => ({ notice: restoring ? notice : null }));
  try {
    // A guess changed just before the button was pressed belongs to this job.
    await loadsFinished();
    const catalog = await loadCatalog();
    const state = useLab.getState();
    if (state.run?.status !== "stopping") await work(catalog, state);
  } catch (error) {
    showError(error);
  } finally {
    // Once the page shows a job as finished, a reload must find its result.
    updateRun({ phase: "Saving" });
    await waitForSaves();
    useLab.setState({ run: null });
  }
}

/** Starts a job in the worker. Pause or Stop may have been pressed before there was one to steer. */
export function steerable<Result>(start: (session: RemoteSession) => Promise<Result>): Promise<Result> {
  return inWorker((session) => {
    const result = start(session);
    const status = useLab.getState().run?.status;
    if (status === "paused" || status === "stopping") steer(status === "paused" ? "pause" : "stop");
    return result;
  });
}

/** No other tab can take up the job until the work is over and its result is saved. */
export async function alone(id: string, work: () => Promise<void>): Promise<void> {
  const release = await claimJob(id);
  updateRun({ id });
  try {
    await work();
  } finally {
    inTurn(async () => release());
    refresh();
  }
}

/** Starts a job that the library follows, and starts it again in a new worker if it loses its own. */
export async function resumable<Result>(
  { id, data }: { id: string; data: LoadedData },
  start: (job: Job) => Promise<Result>,
): Promise<Result> {
  for (let recoveries = 0; ; recoveries++) {
    try {
      await loadsFinished();
      return await steerable(() => start({ id, other: otherData(data) }));
    } catch (error) {
      if (!(error instanceof WorkerLost) || useLab.getState().run?.status === "stopping") throw error;
      if (recoveries === MOST_RECOVERIES) throw new WorkerLost(GAVE_UP);
      useLab.setState({ notice: { tone: "info", message: RECOVERED } });
    }
  }
}

/** A job that was interrupted, or that failed with an epoch behind it, stays in the library until it has given a model. */
export async function runTraining(job: TrainingJob, { resumed = false } = {}): Promise<void> {
  const { id, data, request } = job;
  let stays = resumed;
  try {
    const view = await resumable(job, (where) => {
      const follower = followRun();
      const onEvent = (event: JobEvent<RunEvent>): void =>
        event.type === "unsaved" ? markUnsaved(id, event.message) : follower.onEvent(event);
      return part("training").train(where, request, proxy(onEvent)).finally(follower.end);
    });
    if (view) {
      const replay = { testShare: request.testShare, read: data.options };
      adoptModel(view, { source: sourceName(data.files), trainedOn: data, saved: false, replay, runId: id });
      stays = false;
    } else {
      const message = resumed
        ? "Stopped before it went on. The run stays in the library."
        : "Stopped before training began, so no model was made.";
      useLab.setState({ notice: { tone: "info", message } });
    }
  } catch (error) {
    const epochs = useLab.getState().run?.progress?.point.epoch ?? 0;
    const isLost = error instanceof WorkerLost;
    stays ||= isLost || epochs >= 1;
    throw stays && !isLost ? new Error(`${messageOf(error)} The run stays in the library.`) : error;
  } finally {
    if (stays) dropWorks((work) => work.id === id);
    else discard(id);
  }
}

export function train(): Promise<void> {
  goTo("train");
  return runJob("Training", async (catalog, { data, setup }) => {
    if (!data) return;
    const { id: model, name } = chosenModel(catalog, setup);
    const { seed, backend, kernels, threads, testShare, vectorFile } = setup;
    const request = {
      model,
      settings: changedSettings(setup, model),
      seed,
      backend,
      kernels,
      threads,
      testShare,
      vectorFile,
    };
    const job = { id: newJobId(), name, data, request };
    await alone(job.id, () => {
      keep({ kind: "run", job });
      return runTraining(job);
    });
  });
}

const STATUS_AFTER = { pause: "paused", resume: "running", stop: "stopping" } as const;

export function steer(command: keyof typeof STATUS_AFTER): void {
  updateRun({ status: STATUS_AFTER[command] });
  inWorker((session) => session[command]()).catch(showError);
}
