import type { Attachment, AttachmentKind, MAX_BYTES } from "../../lab/session";
import { fileSize } from "../common/format";
import { part } from "../state/parts";
import { sourceName } from "../state/store";
import { inWorker } from "../state/worker";
import { dropWorks, findItem, findWork } from "./store";

const MAX_SAVED_BYTES: typeof MAX_BYTES = 500_000_000;

export type AttachedFiles = Pick<Attachment, "id" | "kind" | "files" | "hashes">;

/** Files past `MAX_SAVED_BYTES` are not copied. They are streamed from the disk, and have no `hashes`. */
export async function attachFiles(kind: AttachmentKind, originals: File[]): Promise<AttachedFiles> {
  if (originals.reduce((sum, { size }) => sum + size, 0) > MAX_SAVED_BYTES) {
    const identity = originals.map(({ name, size, lastModified }) => [name, size, lastModified]);
    return { id: `${kind}-${JSON.stringify(identity)}`, kind, files: originals, hashes: [] };
  }
  const { digest, files, hashes } = await inWorker((session) => session.copyFiles(originals));
  const id = `${kind}-${digest}`;
  // Files that the user opens are saved even if their item was deleted.
  if (findWork(id)?.status === "deleted") dropWorks((work) => work.id === id);
  return { id, kind, files, hashes };
}

/** The state that these files were last saved with. This tab's comes first, as its save may be pending or have failed. */
export async function findAttachmentState<State>({ id }: AttachedFiles): Promise<State | undefined> {
  const subject = findWork(id)?.subject;
  if (subject && "attachment" in subject) return subject.attachment.state as State;
  return findItem(id) && ((await part("library").readContent(id, "state")) as State | undefined);
}

export function checkCopied({ files, hashes }: AttachedFiles): void {
  if (hashes.length > 0) return;
  throw new Error(`${sourceName(files)} is past the library’s limit of ${fileSize(MAX_SAVED_BYTES)} a file.`);
}
