import { z } from "zod";
import { InputError } from "../data/input-error";
import { ARCHITECTURES, findArchitecture } from "../models";
import type { Diagram, LoopSettings, ModelKind } from "../models/architecture";
import { KNOWN_CHECKPOINTS } from "../models/pretrained/known";
import { describeRequirement } from "./validation-message";

export type { Diagram } from "../models/architecture";

/** The strongest on most data, and its first result comes as soon as the linear model's. */
export const DEFAULT_MODEL = "auto";

/** An architecture as plain data, for forms and lists. */
export interface ModelCard {
  id: string;
  name: string;
  summary: string;
  usesEngine: boolean;
  /** True if it starts from a checkpoint, and reads the raw text. */
  pretrained: boolean;
  settingsSchema: z.core.JSONSchema.JSONSchema;
  defaults: Record<string, unknown>;
}

export function listModels(): ModelCard[] {
  return ARCHITECTURES.map(({ id, name, summary, usesEngine, settings }) => ({
    id,
    name,
    summary,
    usesEngine,
    pretrained: Object.hasOwn(KNOWN_CHECKPOINTS, id),
    settingsSchema: z.toJSONSchema(settings),
    defaults: { ...settings.parse({}) },
  }));
}

/** The architecture's defaults with the given changes. A misspelt or impossible setting is an error, never ignored. */
export function resolveSettings(architecture: ModelKind, changes: Record<string, unknown>): LoopSettings {
  const known = Object.keys(architecture.settings.parse({}));
  const unknown = Object.keys(changes).find((key) => !known.includes(key));
  if (unknown !== undefined) {
    throw new InputError(`The model ${architecture.id} has no setting "${unknown}": choose from ${known.join(", ")}.`);
  }
  const result = architecture.settings.safeParse(changes);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const key = String(issue.path[0]);
  throw new InputError(
    `The setting ${key} cannot be ${JSON.stringify(changes[key])}: it ${describeRequirement(issue)}.`,
  );
}

/** Throws for a wrong model or setting, so that a caller can find out before it reads a large file. */
export function checkSettings(id: string, changes: Record<string, unknown>): void {
  resolveSettings(findArchitecture(id), changes);
}

export function diagramOf(id: string, changes: Record<string, unknown>): Diagram {
  const architecture = findArchitecture(id);
  return architecture.diagram(resolveSettings(architecture, changes));
}
