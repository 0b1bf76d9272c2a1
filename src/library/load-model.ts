import { InputError } from "../data/input-error";
import { standaloneOpener } from "../lab/standalone";
import type { Model, ModelSource } from "./api";
import { loadInlineKernels } from "./kernels";
import { modelOf } from "./model";

const open = standaloneOpener(loadInlineKernels);

async function download(address: string | URL): Promise<ArrayBuffer> {
  // A query string may hold a secret.
  const name = String(address).replace(/[?#].*/, "");
  const unreachable = (cause: unknown): never => {
    throw new InputError(`The model at ${name} could not be fetched: check the address and the connection.`, { cause });
  };
  const response = await fetch(address).catch(unreachable);
  if (response.ok) return response.arrayBuffer().catch(unreachable);
  await response.body?.cancel();
  throw new InputError(`${name} answered with status ${response.status}: check the model's address.`);
}

async function bytesOf(source: ModelSource): Promise<Uint8Array> {
  if (typeof source === "string" || source instanceof URL) return new Uint8Array(await download(source));
  if (source instanceof Blob) return new Uint8Array(await source.arrayBuffer());
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  throw new TypeError("loadModel takes a model file's address, a Blob or its bytes.");
}

/** The package's export in a browser. */
export async function loadModel(source: ModelSource): Promise<Model> {
  return modelOf(await open(await bytesOf(source)));
}
