import type { Attachment } from "../../lab/session";
import { attachFiles } from "../library/attachments";
import { setAttachment } from "../library/store";
import { load } from "../state/loading";
import { changeSetup } from "../state/setup";

/** Sets the word vectors of the next run, or clears them. */
export function setVectorFile(attachment: Attachment | undefined): void {
  changeSetup({ vectorFile: attachment?.files[0] });
  setAttachment("vectors", attachment);
}

export function chooseVectorFile([file]: File[]): void {
  load(`Reading ${file.name}`, async () =>
    setVectorFile({ ...(await attachFiles("vectors", [file])), description: "Word vectors", state: null }),
  );
}
