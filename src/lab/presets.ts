import { PRESETS, type Preset } from "../models/presets";

export type { Preset } from "../models/presets";

export function listPresets(): Preset[] {
  return PRESETS;
}
