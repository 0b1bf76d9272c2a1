import type { Attachment, AttachmentKind } from "../../lab/session";
import { showOtherFile } from "../compare-step/actions";
import { part } from "../state/parts";
import { setVectorFile } from "../train-step/vector-actions";
import { showSavedReport } from "../use-step/scoring";
import { holdSaved, useLibrary } from "./store";

/** Each shows an attachment or, given none, closes the open one. */
const SHOW_ATTACHMENT: Record<AttachmentKind, (attachment: Attachment | undefined) => void> = {
  report: showSavedReport,
  test: showOtherFile,
  vectors: setVectorFile,
};

export async function openAttachment(id: string, kind: AttachmentKind): Promise<void> {
  const attachment = await part("library").attachment(id, kind);
  holdSaved({ kind, attachment });
  SHOW_ATTACHMENT[kind](attachment);
}

export function closeAttachment(id: string): void {
  for (const attachment of Object.values(useLibrary.getState().attachments)) {
    if (attachment?.id === id) SHOW_ATTACHMENT[attachment.kind](undefined);
  }
}
