import type { Catalog, ModelCard } from "../../lab/session";

/** The recommended model stands alone, first. */
export function modelGroups({ models, defaultModel }: Catalog): { title: string; cards: ModelCard[] }[] {
  const others = models.filter(({ id }) => id !== defaultModel);
  return [
    { title: "Recommended", cards: models.filter(({ id }) => id === defaultModel) },
    { title: "Classical models", cards: others.filter(({ usesEngine }) => !usesEngine) },
    { title: "Neural networks", cards: others.filter(({ usesEngine, pretrained }) => usesEngine && !pretrained) },
    { title: "Pretrained encoders (a download)", cards: others.filter(({ pretrained }) => pretrained) },
  ].filter(({ cards }) => cards.length > 0);
}
