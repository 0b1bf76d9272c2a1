import type { ReportChoices } from "../../lab/report/choices";
import type { CachedOutputs } from "../../lab/report/output-cache";
import type { ReadOptions } from "../../lab/session";
import { counted } from "../common/format";
import { type AttachedFiles, findAttachmentState } from "../library/attachments";
import { setAttachment } from "../library/store";
import type { PageModel } from "../state/store";
import type { Scored } from "./scoring";

/** What the library stores beside a scored file. The report is computed from it again. */
export interface ReportState {
  modelId: string;
  read: ReadOptions;
  sureFrom: number;
  choices: Partial<ReportChoices>;
  cachedOutputs: CachedOutputs;
  /** The classes that the user matched the file's labels to. Absent while the matching is a guess. */
  matchedClasses?: string[];
}

export function saveReport(scored: Scored, choices: ReportChoices, model: PageModel): void {
  const { attached, read, sureFrom, cachedOutputs, guesses, rows } = scored;
  const getMatching = ({ labelColumn, labels }: ReportChoices): string => JSON.stringify([labelColumn, labels]);
  const matchedClasses = getMatching(choices) === getMatching(guesses) ? undefined : model.classes;
  const state: ReportState = { modelId: model.id, read, sureFrom, choices, cachedOutputs, matchedClasses };
  const description = `Report on ${counted(rows, "row")} · by ${model.name}`;
  setAttachment("report", { ...attached, modelId: model.id, description, state });
}

/** What was saved for this file. Under another model, only the choices that still apply are returned. */
export async function findSavedReport(attached: AttachedFiles, model: PageModel): Promise<Partial<ReportState>> {
  const state = await findAttachmentState<ReportState>(attached);
  if (!state || state.modelId === model.id) return state ?? {};
  const { dateColumn, dateOrder, unit, groupColumn, keywords, events, labelColumn, labels } = state.choices;
  const hasSameClasses = JSON.stringify(state.matchedClasses) === JSON.stringify(model.classes);
  const matching = hasSameClasses && { labelColumn, labels };
  return { choices: { dateColumn, dateOrder, unit, groupColumn, keywords, events, ...matching } };
}
