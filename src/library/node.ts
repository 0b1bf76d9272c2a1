import { readFile } from "node:fs/promises";
import { fileError } from "../cli/file-error";
import type { Model, ModelSource } from "./api";
import { loadModel as loadFromAnywhere } from "./load-model";

/** A path, or a `file:` address, which `fetch` does not read. */
function onDisk(source: ModelSource): string | URL | undefined {
  if (source instanceof URL) return source.protocol === "file:" ? source : undefined;
  if (typeof source !== "string" || /^https?:\/\//i.test(source)) return undefined;
  return source.startsWith("file://") ? new URL(source) : source;
}

/** The package's export in Node. */
export async function loadModel(source: ModelSource): Promise<Model> {
  const path = onDisk(source);
  if (path === undefined) return loadFromAnywhere(source);
  return loadFromAnywhere(await readFile(path).catch((error) => Promise.reject(fileError(String(path), error))));
}
