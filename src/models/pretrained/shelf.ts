import { InputError } from "../../data/input-error";
import type { Checkpoint } from "./checkpoint";
import type { CheckpointFiles } from "./files";

/** One file of a checkpoint on the hub. */
export interface HubFile {
  path: string;
  bytes: number;
  /** The hash that the hub knows it by. */
  etag: string;
}

/** One revision's files, as far as the lab reads them. */
export interface HubListing {
  name: string;
  revision: string;
  files: HubFile[];
}

/** The checkpoints on this device: folders, and what was downloaded. */
export interface Shelf {
  /** Where the hub is, and the user's token for it, if not the defaults. */
  hub: { hubUrl?: string; accessToken?: string };
  /** Undefined unless all its files are here. It never uses the network. */
  find(name: string): Promise<CheckpointFiles | undefined>;
  /** Keeps each file whole or not at all. */
  keep(listing: HubListing, open: (file: HubFile) => Promise<ReadableStream<Uint8Array>>): Promise<void>;
}

/** Reads each checkpoint once. It never downloads: that is a step of its own, which the user asks for. */
export function checkpointLoader(shelf: Shelf | undefined): (name: string) => Promise<Checkpoint> {
  const loaded = new Map<string, Promise<Checkpoint>>();
  async function load(name: string): Promise<Checkpoint> {
    const files = await shelf?.find(name);
    if (!files) throw new InputError(`The checkpoint ${name} is not on this device: download it first.`);
    const { readCheckpoint } = await import("./read");
    return readCheckpoint(name, files);
  }
  return (name) => {
    const checkpoint = loaded.get(name) ?? load(name);
    loaded.set(name, checkpoint);
    return checkpoint;
  };
}
