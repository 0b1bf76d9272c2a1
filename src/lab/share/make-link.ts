import { InputError } from "../../data/input-error";
import { countOf } from "../../data/wording";
import { auto } from "../../models/auto";
import { linear } from "../../models/linear";
import type { ModelView } from "../session/model";
import { type Card, type Front, writeLink } from "./link";
import type { SharedPage } from "./page";
import type { SmallModel } from "./shrink";

export interface MadeLink {
  fragment: string;
  /** Of the model in the link, or of the model itself if the link has none. */
  card: Card;
}

type Source = Pick<ModelView, "name" | "classes" | "report">;

/** For the title, and for the small model's own scores, which pack a little differently from the original's. */
const SPARE_CHARACTERS = 500;

function frontOf(page: SharedPage, { name, classes, report }: Source, small: SmallModel | null): Front {
  if (!small)
    return {
      page,
      card: { name, classes, report: { ...report, settings: {}, baseline: undefined, inputSchema: undefined } },
    };
  const kinship = report.model === linear.id ? "pruned" : report.model === auto.id ? "linear-part" : "stand-in";
  const original = { name, kinship, macroF1: report.evaluation.macroF1.value } as const;
  return { page, card: { name: "Small linear model", classes, report: small.report, original } };
}

/** The characters of a fragment that are left for a model. A new title does not change it, so it needs no new model. */
async function roomForModel(budget: number, { trends }: SharedPage, source: Source): Promise<number> {
  const page = { title: "", trends: trends && { ...trends, source: "" } };
  const card = { ...source, report: { ...source.report, settings: linear.settings.parse({}) } };
  return budget - (await writeLink({ page, card })).length - SPARE_CHARACTERS;
}

export async function makeLink(page: SharedPage, source: Source, small: SmallModel | null): Promise<MadeLink> {
  const front = frontOf(page, source, small);
  return { fragment: await writeLink(front, small?.packed), card: front.card };
}

/**
 * A link with the largest model that keeps its fragment within `budget` characters, or with no model if none does. The
 * title and the small model's report are only estimated beforehand, so the model is shrunk again if the link is too long.
 */
export async function fitLink(
  budget: number,
  page: SharedPage,
  source: Source,
  shrink: (maxLength: number) => Promise<SmallModel | null>,
): Promise<{ link: MadeLink; small: SmallModel | null }> {
  for (let maxLength = await roomForModel(budget, page, source); ; ) {
    const small = await shrink(maxLength);
    const link = await makeLink(page, source, small);
    const excess = link.fragment.length - budget;
    if (excess <= 0 || !small) return { link, small };
    maxLength -= SPARE_CHARACTERS * Math.ceil(excess / SPARE_CHARACTERS);
  }
}

export function requireWithinBudget({ fragment }: MadeLink, budget: number): void {
  if (fragment.length <= budget) return;
  throw new InputError(
    `Even without a model, the link is ${countOf(fragment.length - budget, "character")} over this size: choose a larger size, longer periods or fewer groups, or “No model”, which has no limit.`,
  );
}
