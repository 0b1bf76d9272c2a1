import { constants } from "node:fs";
import { access, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { InputError } from "../lab/inspect";
import { writeCause, writeWhole } from "./write-whole";

/** The file that `--out` names. `subject` is its content, for error messages: "model". */
export class OutputPath {
  constructor(
    private readonly path: string,
    private readonly subject: string,
  ) {}

  /** Fails before any work is done if the file cannot be written, or would replace one of `inputPaths`. */
  async check(inputPaths: string[]): Promise<void> {
    const { path } = this;
    if (!/[^/\\]$/.test(path)) throw this.createError("it has no file name");
    await access(dirname(path), constants.W_OK).catch((error) => this.rethrow(error));
    const existing = await stat(path).catch((error) => (error.code === "ENOENT" ? undefined : this.rethrow(error)));
    if (!existing) return;
    if (!existing.isFile()) throw this.createError("that is a folder or a device");
    await access(path, constants.W_OK).catch((error) => this.rethrow(error));
    for (const inputPath of inputPaths) {
      const input = await stat(inputPath).catch(() => undefined);
      if (input?.dev === existing.dev && input.ino === existing.ino) throw this.createError("that is the data file");
    }
  }

  write(content: Parameters<typeof writeWhole>[1]): Promise<void> {
    return writeWhole(this.path, content).catch((error) => this.rethrow(error));
  }

  createError(cause: string): InputError {
    return new InputError(
      `The ${this.subject} cannot be saved as "${this.path}", as ${cause}: give another path with --out.`,
    );
  }

  /** An error without `syscall` comes from the content's stream, not from the file system. */
  private rethrow(error: NodeJS.ErrnoException): never {
    throw error.syscall ? this.createError(writeCause(error)) : error;
  }
}
