import type { Catalog, ModelCard } from "../../lab/session";
import { type Settings, type Setup, useLab } from "./store";
import { inWorker } from "./worker";

export async function loadCatalog(): Promise<Catalog> {
  const catalog = useLab.getState().catalog ?? (await inWorker((session) => session.catalog()));
  useLab.setState({ catalog });
  return catalog;
}

export function changeSetup(change: Partial<Setup>): void {
  useLab.setState(({ setup }) => ({ setup: { ...setup, ...change } }));
}

export function chosenModel(catalog: Catalog, setup: Setup): ModelCard {
  return cardOf(catalog, setup.architecture ?? catalog.defaultModel);
}

export function cardOf(catalog: Catalog, id: string): ModelCard {
  return catalog.models.find((card) => card.id === id) as ModelCard;
}

/** All that the user changed for this architecture. A pretrained encoder has no text pipeline. */
export function changedSettings(setup: Setup, architecture: string): Settings {
  const raw = useLab.getState().catalog?.models.find(({ id }) => id === architecture)?.pretrained;
  return { ...(!raw && setup.textSettings), ...setup.modelSettings[architecture] };
}
