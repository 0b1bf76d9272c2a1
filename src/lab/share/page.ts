import { z } from "zod";
import { trendReportSchema, withoutTexts } from "../report/schema";
import type { TrendReport } from "../report/types";

export const MAX_TITLE_LENGTH = 80;

/** What a viewer shows beside the model. */
export const pageSchema = z.object({ title: z.string().max(MAX_TITLE_LENGTH), trends: trendReportSchema.nullable() });

export type SharedPage = z.infer<typeof pageSchema>;

/** What the user chose to send. */
export interface Outgoing extends SharedPage {
  withTexts: boolean;
}

/** A group of a few rows may be one person, and its figures then give their rows' labels away. */
function withoutThinGroups(report: TrendReport): TrendReport {
  const thin = new Set(report.groups.filter(({ total }) => total.thin).map(({ name }) => name));
  if (thin.size === 0) return report;
  const isKept = ({ series }: { series: string | null }): boolean => series === null || !thin.has(series);
  return {
    ...report,
    groups: report.groups.filter(({ name }) => !thin.has(name)),
    notes: [...report.notes, "Groups of only a few texts count in the totals, and are not named here."],
    events: report.events.map((event) => ({ ...event, changes: event.changes.filter(isKept) })),
  };
}

/** The title stands in for the file's name, which never goes out. */
export function pageOf({ title, trends, withTexts }: Outgoing): SharedPage {
  const kept = trends && (withTexts ? trends : withoutThinGroups(withoutTexts(trends)));
  return { title, trends: kept && { ...kept, source: title } };
}
