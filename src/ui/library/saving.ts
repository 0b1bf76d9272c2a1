import type { LIBRARY_NAME } from "../../lab/session";
import { useCompare } from "../compare-step/store";
import { runningJobs } from "../state/job-locks";
import { part } from "../state/parts";
import { messageOf, PASTED, useLab } from "../state/store";
import { WorkerLost } from "../state/worker-connection";
import { changeWork, dropWorks, findWork, getSubjectId, holdWork, type Subject, useLibrary } from "./store";

/** The first screen loads none of the lab's code, so the type ties this to the lab's own constant. */
export const DATABASE_NAME: typeof LIBRARY_NAME = "sentiment-lab";

let queue: Promise<unknown> = Promise.resolve();
let refreshDue: Promise<void> | undefined;

/** Saves, deletions and listings go one at a time, so none of them acts on an old state. Nothing else waits for them. */
export function inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
  const result = queue.then(task);
  queue = result.catch(() => {});
  return result;
}

export async function waitForSaves(): Promise<void> {
  await queue;
}

/** Reads the list again, and notices what has been deleted behind this tab's back. */
export function refresh(): Promise<void> {
  refreshDue ??= inTurn(async () => {
    refreshDue = undefined;
    try {
      const [listing, running] = await Promise.all([part("library").list(), runningJobs()]);
      useLibrary.setState({ listing, running, problem: null });
      for (const { id, status } of useLibrary.getState().works) {
        if (status === "saved" && !listing.items.some((item) => item.id === id)) changeWork(id, { status: "deleted" });
      }
    } catch (error) {
      useLibrary.setState({ listing: { items: [], unreadable: [] }, problem: messageOf(error) });
    }
  });
  return refreshDue;
}

/** A first visit starts no worker and makes no database. Denied storage shows as a failed save. */
export async function refreshIfStored(): Promise<void> {
  try {
    if ((await indexedDB.databases()).some(({ name }) => name === DATABASE_NAME)) await refresh();
  } catch {}
}

export function markUnsaved(id: string, problem: string): void {
  changeWork(id, { status: "failed", problem });
}

/** Saves in the background. With `again`, also what was deleted. */
export function keep(subject: Subject, { again = false } = {}): void {
  const id = getSubjectId(subject);
  const earlier = findWork(id);
  if (earlier?.status === "deleted" && !again) {
    changeWork(id, { subject });
    return;
  }
  holdWork({ ...earlier, id, subject, status: "saving" });
  inTurn(async () => {
    const anew = again || !findWork(id)?.isStored || findWork(id)?.problem !== undefined;
    try {
      const { write } = await import("./writing");
      const savedId = await write(subject, anew).catch((error) => {
        if (error instanceof WorkerLost) return write(subject, anew);
        throw error;
      });
      const overtaken = subject.kind !== "model" && findWork(id)?.subject !== subject;
      if (savedId === null) changeWork(id, { status: "deleted" });
      else changeWork(id, { isStored: true, status: overtaken ? "saving" : "saved", problem: undefined });
    } catch (error) {
      markUnsaved(id, messageOf(error));
    }
    letGo();
  });
}

export function saveAgain(...statuses: ("failed" | "deleted")[]): void {
  for (const { subject, status } of useLibrary.getState().works.toReversed()) {
    if (statuses.some((wanted) => wanted === status)) keep(subject, { again: true });
  }
}

/** Takes a job that is over, or came to nothing, out of the library. The room may be what a failed save lacked. */
export function discard(id: string): void {
  inTurn(async () => {
    const tookRoom = findWork(id)?.isStored;
    dropWorks((work) => work.id === id);
    await part("library").remove([id]);
    if (tookRoom) saveAgain("failed");
  }).catch(() => {});
}

function onScreen(): Subject[] {
  const { data, model } = useLab.getState();
  return [
    ...(data ? [{ kind: "data", data } as const] : []),
    ...(model ? [{ kind: "model", model } as const] : []),
    ...Object.values(useCompare.getState().outcomes).flatMap((outcome) =>
      outcome ? [{ kind: "comparison", outcome } as const] : [],
    ),
    ...Object.values(useLibrary.getState().attachments).flatMap((attachment) =>
      attachment ? [{ kind: attachment.kind, attachment }] : [],
    ),
  ];
}

/** A model that could not be saved stays at hand after a newer one has replaced it. */
function letGo(): void {
  const ids = onScreen().map(getSubjectId);
  dropWorks(({ id, subject: { kind }, status }) => {
    const stays = kind === "run" || status === "saving" || (kind === "model" && status === "failed");
    return !stays && !ids.includes(id);
  });
}

/** The part of a subject that is replaced when there is something new to save. */
function shown(subject: Subject): unknown {
  if ("attachment" in subject) return subject.attachment;
  return subject.kind === "data" ? subject.data : subject.kind === "comparison" && subject.outcome.comparison;
}

function keepScreen(): void {
  for (const subject of onScreen()) {
    const earlier = findWork(getSubjectId(subject));
    if (!earlier || shown(earlier.subject) !== shown(subject)) keep(subject);
    else if (subject.kind === "model") changeWork(earlier.id, { subject });
  }
  letGo();
}

/** From now on, whatever comes on screen is saved. */
export function startSaving(): void {
  useLab.subscribe(({ data, model }, before) => (data !== before.data || model !== before.model) && keepScreen());
  useCompare.subscribe(({ outcomes }, before) => outcomes !== before.outcomes && keepScreen());
  useLibrary.subscribe(({ attachments }, before) => attachments !== before.attachments && keepScreen());
  keepScreen();
}

/** A run that is being saved loses nothing that a reload would not bring back. */
export function wouldLoseWork(): boolean {
  const { run } = useLab.getState();
  if (run?.job === "Distilling") return true;
  const running = run !== null;
  return useLibrary.getState().works.some(({ subject, status }) => {
    if (status === "saved") return false;
    if (subject.kind === "model") return !subject.model.saved;
    if (subject.kind !== "data") return true;
    const { options, files } = subject.data;
    // A file that is read as it comes can simply be opened again.
    return running || Object.keys(options).length > 0 || files.some(({ name }) => name === PASTED);
  });
}
