import { create } from "zustand";
import type { Attachment, AttachmentKind, Item, Listing, ReadOptions, RunRequest } from "../../lab/session";
import type { Outcome } from "../compare-step/store";
import type { LoadedData, PageModel } from "../state/store";

export interface TrainingJob {
  id: string;
  name: string;
  data: LoadedData;
  request: RunRequest;
}

export type Subject =
  | { kind: "data"; data: LoadedData }
  | { kind: "model"; model: PageModel }
  | { kind: "run"; job: TrainingJob }
  | { kind: "comparison"; outcome: Outcome }
  | { kind: AttachmentKind; attachment: Attachment };

/** Something that this tab holds, and whether the library has it too. */
export interface Work {
  /** The id of its item. */
  id: string;
  subject: Subject;
  /** True once the library has had it. */
  isStored?: boolean;
  /** What was deleted is saved again only if the user asks. */
  status: "saving" | "saved" | "failed" | "deleted";
  /** Why its last save failed. */
  problem?: string;
}

export interface LibraryState {
  /** Null until the library has been read. */
  listing: Listing | null;
  /** Why it cannot be read. */
  problem: string | null;
  /** The jobs that some tab is at. */
  running: string[];
  works: Work[];
  /** Those that are open in this tab. */
  attachments: Partial<Record<AttachmentKind, Attachment>>;
}

export const useLibrary = create<LibraryState>(() => ({
  listing: null,
  problem: null,
  running: [],
  works: [],
  attachments: {},
}));

/** By data set id, the read options that this tab last saved or loaded. */
export const knownOptions = new Map<string, ReadOptions>();

export function getSubjectId(subject: Subject): string {
  if (subject.kind === "data") return subject.data.id;
  if (subject.kind === "model") return subject.model.id;
  if (subject.kind === "run") return subject.job.id;
  return subject.kind === "comparison" ? subject.outcome.id : subject.attachment.id;
}

export function findItem(id: string): Item | undefined {
  return useLibrary.getState().listing?.items.find((item) => item.id === id);
}

export function findWork(id: string | undefined, { works } = useLibrary.getState()): Work | undefined {
  return works.find((work) => work.id === id);
}

export function changeWork(id: string, change: Partial<Work>): void {
  useLibrary.setState(({ works }) => ({
    works: works.map((work) => (work.id === id ? { ...work, ...change } : work)),
  }));
}

export function holdWork(work: Work): void {
  useLibrary.setState(({ works }) => ({ works: [work, ...works.filter(({ id }) => id !== work.id)] }));
}

/** For what has just come out of the library. */
export function holdSaved(subject: Subject): void {
  holdWork({ id: getSubjectId(subject), subject, isStored: true, status: "saved" });
}

/** Opens an attachment in this tab, or closes it. Autosave follows. */
export function setAttachment(kind: AttachmentKind, attachment: Attachment | undefined): void {
  useLibrary.setState(({ attachments }) => ({ attachments: { ...attachments, [kind]: attachment } }));
}

export function dropWorks(dropped: (work: Work) => boolean): void {
  useLibrary.setState(({ works }) => ({ works: works.filter((work) => !dropped(work)) }));
}

export function isUnsaved({ status, problem }: Work): boolean {
  return status === "deleted" || problem !== undefined;
}
