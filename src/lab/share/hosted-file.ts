import { z } from "zod";
import { checked, readDescription } from "../../store/archive";
import { packModel, unpackModel } from "../../store/model-file";
import { pageSchema, type SharedPage } from "./page";

/** The same model file, with a page in it. The lab and the command line open it as before. */
export function withPage(modelFile: Uint8Array, page: SharedPage): Uint8Array<ArrayBuffer> {
  return packModel(unpackModel(modelFile), page);
}

export function readPage(modelFile: Uint8Array): SharedPage | undefined {
  return checked(z.object({ page: pageSchema.optional() }), readDescription(modelFile), "model").page;
}

/** A page may quote rows, and a model that is kept or passed on must hold none. */
export function withoutPage(modelFile: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  return readPage(modelFile) ? packModel(unpackModel(modelFile)) : modelFile;
}
