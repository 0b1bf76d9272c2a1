import { writeFile } from "node:fs/promises";

const CAUSES: Record<string, string> = {
  ENOENT: "its folder does not exist",
  ENOSPC: "the disk is full",
  EDQUOT: "your disk quota is used up",
  EFBIG: "files there may not be that large",
};

/** Why writing failed, as a clause. */
export function writeCause({ code = "" }: NodeJS.ErrnoException): string {
  return CAUSES[code] ?? `writing there fails (${code})`;
}

/** Without a listener of ours, the library ends the process on this signal before the error can be told. */
function ignoreSignal(): void {}

/** The file appears whole or not at all. A failure or a signal leaves an older one as it was, and nothing beside it. */
export async function writeWhole(path: string, content: Parameters<typeof writeFile>[1]): Promise<void> {
  const { default: writeAtomically } = await import("write-file-atomic");
  process.off("SIGXFSZ", ignoreSignal).on("SIGXFSZ", ignoreSignal);
  // The library makes one write and ignores its count, so on a full disk it would put a cut-off file in place.
  await writeAtomically(path, "", { tmpfileCreated: (draft) => writeFile(draft, content, { flag: "r+" }) });
}
