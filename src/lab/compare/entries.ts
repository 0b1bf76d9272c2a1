import { InputError } from "../../data/input-error";
import { findArchitecture } from "../../models";
import { textSettings } from "../../text/settings";
import { checkSettings, DEFAULT_MODEL, resolveSettings } from "../catalog";
import { listPresets, type Preset } from "../presets";
import type { Entry } from "./types";

type Settings = Entry["settings"];

export function findPreset(id: string): Preset {
  const presets = listPresets();
  const found = presets.find((preset) => preset.id === id.toLowerCase());
  if (found) return found;
  throw new InputError(`There is no preset "${id}": choose from ${presets.map((preset) => preset.id).join(", ")}.`);
}

function only(settings: Settings, keep: (key: string) => boolean): Settings {
  return Object.fromEntries(Object.entries(settings).filter(([key]) => keep(key)));
}

/** A model that the study did not use gets the study's text pipeline. */
function recipeFor(id: string, preset?: Preset): Entry {
  const model = findArchitecture(id).id;
  const own = preset && [preset, ...preset.comparedWith, ...preset.encoders].find((recipe) => recipe.model === model);
  const isText = (key: string): boolean => key in textSettings.shape && has({ model }, key);
  return { model, settings: own?.settings ?? only(preset?.settings ?? {}, isText) };
}

/** Models by id; or the preset's own model, or else the default; or the study's models, without or with its encoders. */
export type ModelChoice = string[] | "one" | "all" | "with encoders";

function recipesFor(models: ModelChoice, preset?: Preset): Entry[] {
  if (Array.isArray(models)) return models.map((id) => recipeFor(id, preset));
  if (!preset) return [recipeFor(DEFAULT_MODEL)];
  if (models === "one") return [preset];
  return [preset, ...preset.comparedWith, ...(models === "all" ? [] : preset.encoders)];
}

function has({ model }: Pick<Entry, "model">, key: string): boolean {
  return Object.hasOwn(resolveSettings(findArchitecture(model), {}), key);
}

/** Each change goes to the models that have that setting, as does the user's file of word vectors. */
export function chooseEntries(choice: {
  models: ModelChoice;
  preset?: Preset;
  changes: Settings;
  ownVectors: boolean;
}): Entry[] {
  const recipes = recipesFor(choice.models, choice.preset);
  const someHas = (key: string): boolean => recipes.some((recipe) => has(recipe, key));
  if (choice.ownVectors && !someHas("wordVectors")) {
    throw new InputError("No model here can take your word vectors: choose one that can, such as bilstm.");
  }
  const changes = choice.ownVectors ? { wordVectors: "file", ...choice.changes } : choice.changes;
  return recipes.map((recipe) => {
    // A setting that no model has is left in, for the check to refuse.
    const settings = { ...recipe.settings, ...only(changes, (key) => has(recipe, key) || !someHas(key)) };
    checkSettings(recipe.model, settings);
    return { model: recipe.model, settings };
  });
}
