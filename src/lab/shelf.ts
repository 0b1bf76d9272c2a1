// What a platform needs to keep checkpoints.
export { InputError } from "../data/input-error";
export { type CheckpointFiles, neededFiles } from "../models/pretrained/files";
export { hubNameOf } from "../models/pretrained/names";
export type { HubListing, Shelf } from "../models/pretrained/shelf";
