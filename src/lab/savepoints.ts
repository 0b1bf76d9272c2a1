import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { version } from "../../package.json";
import type { Split } from "../data/dataset";
import type { LoopSettings } from "../models/architecture";
import { UnusableSavepoint } from "../models/saved-state";
import type { RunRequest, Savepoint } from "./run";

type Origin = Savepoint["origin"];

const REFUSALS: Record<keyof Origin, string> = {
  labVersion: "another version of the lab",
  dataHash: "other data",
  request: "other settings",
};

/** All that decides a run's result. The number of threads does not. */
export function originOf(dataHash: string, request: RunRequest, settings: LoopSettings, split: Split): Origin {
  const { model, seed, backend, vectorFile } = request;
  const parts = [split.train, split.validation, split.test];
  const sizes = [vectorFile?.size, parts.map((rows) => rows.length)];
  const hash = sha256
    .create()
    .update(utf8ToBytes(JSON.stringify([model.toLowerCase(), settings, seed, backend, sizes])));
  for (const rows of parts) hash.update(new Uint8Array(rows.buffer, rows.byteOffset, rows.byteLength));
  return { labVersion: version, dataHash, request: bytesToHex(hash.digest()) };
}

export function requireOrigin(savepoint: Savepoint, origin: Origin): void {
  for (const [key, cause] of Object.entries(REFUSALS) as [keyof Origin, string][]) {
    if (savepoint.origin[key] !== origin[key]) throw new UnusableSavepoint(`was saved with ${cause}`);
  }
}
