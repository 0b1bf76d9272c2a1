import { z } from "zod";
import type { RunReport } from "../run";
import { runReportSchema } from "../run-report-schema";
import { packPart, seal, unpackPart, unseal } from "./envelope";
import { pageSchema } from "./page";
import type { SmallModel } from "./shrink";
import { smallStateSchema, unpackState } from "./small-state";

/** What a link's small model is to the model that it was made from. */
const KINSHIPS = ["pruned", "linear-part", "stand-in"] as const;

const frontSchema = z.object({
  page: pageSchema,
  card: z.object({
    name: z.string().max(100),
    classes: z.array(z.string()),
    report: runReportSchema,
    /** Only a small model has one. */
    original: z.object({ name: z.string().max(100), kinship: z.enum(KINSHIPS), macroF1: z.number() }).optional(),
  }),
});

const modelSchema = z.object({
  classes: z.array(z.string()),
  temperature: z.number(),
  minCoverage: z.number().optional(),
  decisionWeights: z.array(z.number()).optional(),
  state: smallStateSchema,
});

/** All that a viewer can show without a model. It comes first in a link, so it outlives a cut further on. */
export type Front = z.infer<typeof frontSchema>;
export type Card = Front["card"];

/** With no curve, no notices and no word of the device. */
function briefly(report: RunReport): RunReport {
  const { bestEpoch, endedBy } = report.training;
  return {
    ...report,
    backend: { name: report.backend.name, detail: "", reason: "" },
    training: { curve: [], bestEpoch, rowsPerSecond: 0, endedBy },
    distilled: report.distilled && { ...report.distilled, figures: undefined },
  };
}

/** Seventeen digits a share would double a report's length, and six round as they would. */
function rounded<Data>(data: Data): Data {
  const round = (_: string, value: unknown): unknown =>
    typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(6)) : value;
  return JSON.parse(JSON.stringify(data, round));
}

export async function writeLink({ page, card }: Front, model?: SmallModel["packed"]): Promise<string> {
  const front = { page: rounded(page), card: { ...card, report: briefly(card.report) } };
  return seal(await Promise.all((model ? [front, model] : [front]).map(packPart)));
}

export interface OpenedLink extends Front {
  cutShort: boolean;
  hasModel: boolean;
}

export async function readLink(fragment: string): Promise<OpenedLink> {
  const { parts, cutShort } = unseal(fragment);
  return { ...(await unpackPart(parts[0], frontSchema)), cutShort, hasModel: parts.length > 1 };
}

/** The link's model as a model file, which is then checked as any other is. */
export async function linkedModelFile(fragment: string): Promise<Uint8Array<ArrayBuffer>> {
  const [{ card }, { state, ...rest }, { packModel }] = await Promise.all([
    readLink(fragment),
    unpackPart(unseal(fragment).parts[1], modelSchema),
    import("../../store/model-file"),
  ]);
  const { report } = card;
  const model = { architecture: report.model, settings: report.settings, ...rest, state: unpackState(state) };
  return packModel({ model, report });
}
