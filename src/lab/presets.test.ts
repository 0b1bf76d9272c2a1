import { describe, expect, test } from "vitest";
import { findArchitecture } from "../models";
import { createTokenizer } from "../text/tokenize";
import { diagramOf, resolveSettings } from "./catalog";
import { listPresets } from "./presets";

describe.each(listPresets())("$id", (preset) => {
  test.each([preset, ...preset.comparedWith])(
    "$model takes its settings, and drops negations only if it says so",
    (recipe) => {
      const settings = resolveSettings(findArchitecture(recipe.model), recipe.settings);
      expect(settings).toMatchObject(recipe.settings);
      expect(diagramOf(recipe.model, recipe.settings).length).toBeGreaterThan(1);
      expect(createTokenizer(settings).words("not good")).toEqual(preset.removesNegations ? ["good"] : ["not", "good"]);
    },
  );

  test.each(preset.encoders)("$model takes its settings", (recipe) => {
    expect(resolveSettings(findArchitecture(recipe.model), recipe.settings)).toMatchObject(recipe.settings);
  });
});
