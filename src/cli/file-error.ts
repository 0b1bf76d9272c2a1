import { InputError } from "../lab/inspect";

const FAULTS: Record<string, string> = {
  ENOENT: "does not exist: check the path",
  EISDIR: "is a folder: name a file",
  EACCES: "may not be read: check its permissions",
  ERR_FS_FILE_TOO_LARGE: "is too large to open: choose a smaller file",
};

/** Says why a file that the user named could not be read. */
export function fileError(path: string, { code = "" }: NodeJS.ErrnoException): InputError {
  return new InputError(`"${path}" ${FAULTS[code] ?? `cannot be read (${code}): check the path`}.`);
}
