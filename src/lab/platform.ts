import type { Shelf } from "../models/pretrained/shelf";
import type { EngineHost } from "../ops/engine";

/** Files under `public/`, by path. */
export type AssetPath = "glove.bin" | "generated/sample.csv";

/** What differs between a browser worker and Node. */
export interface Platform extends EngineHost {
  loadAsset(path: AssetPath): Promise<Uint8Array>;
  /** Without one, no pretrained encoder can be trained. */
  shelf?: Shelf;
  /** The device's memory in bytes, where it tells. */
  memory?: number;
}
