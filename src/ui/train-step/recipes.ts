import type { Catalog, ModelCard, RunReport } from "../../lab/session";
import { settingSchemas } from "../common/schema-fields";
import { cardOf, changeSetup } from "../state/setup";
import { type Settings, useLab } from "../state/store";

function only(settings: Settings, wanted: (key: string) => boolean): Settings {
  return Object.fromEntries(Object.entries(settings).filter(([key]) => wanted(key)));
}

/** The settings that differ from the model's defaults. */
export function differences(catalog: Catalog, model: string, settings: Settings): Settings {
  return only(settings, (key) => settings[key] !== cardOf(catalog, model).defaults[key]);
}

/** Makes this model, with exactly these settings, the next to be trained. */
export function setUpModel(catalog: Catalog, model: string, settings: Settings): void {
  const changed = differences(catalog, model, settings);
  const isText = (key: string): boolean => catalog.textSettingKeys.includes(key);
  changeSetup({
    architecture: model,
    ...(!cardOf(catalog, model).pretrained && { textSettings: only(changed, isText) }),
    modelSettings: { ...useLab.getState().setup.modelSettings, [model]: only(changed, (key) => !isText(key)) },
  });
}

/** Makes the next run repeat the architecture, settings and seed of this one. */
export function setUpRun(catalog: Catalog, { model, settings, seed }: RunReport, testShare: number | undefined): void {
  setUpModel(catalog, model, settings);
  changeSetup({ seed, testShare, preset: null });
}

/** "Stem: on, Batch size: 128", in the order of the form. Defaults are left out. */
export function describeSettings(card: ModelCard, settings: Settings): string {
  const shown = (value: unknown): unknown => (typeof value === "boolean" ? (value ? "on" : "off") : value);
  return Object.entries(settingSchemas(card))
    .filter(([key]) => key in settings && settings[key] !== card.defaults[key])
    .map(([key, { title }]) => `${title}: ${shown(settings[key])}`)
    .join(", ");
}
