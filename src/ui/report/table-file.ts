import { csvFile, toCsv } from "../../basics/csv";
import type { Figure, Series, TrendReport } from "../../lab/report/types";
import { sourceOf } from "./wording";

/** Every figure of the report, one a row. */
export function tableFile(report: TrendReport): File {
  const { watched, classes, periods } = report;
  const row = (kind: string, { name }: Series, period: number | null, figure: Figure): string[] => [
    kind,
    name,
    period === null ? "all" : periods[period].start,
    ...[figure.rows, figure.labelled, ...figure.mix, figure.share.low, figure.share.high].map(String),
    sourceOf(figure, report.method),
    figure.thin ? "yes" : "no",
    report.spikes.some((spike) => spike.period === period && spike.series === (kind === "all" ? null : name))
      ? "yes"
      : "no",
    ...classes.map((_, c) => String(figure.counts?.[c] ?? "")),
  ];
  const rowsOf = (kind: string, series: Series): string[][] => [
    row(kind, series, null, series.total),
    ...series.periods.flatMap((figure, period) => (figure ? [row(kind, series, period, figure)] : [])),
  ];
  const csv = toCsv([
    [
      ...["kind", "name", report.unit ?? "period", "texts", "true_labels"],
      ...classes.map((name) => `share_${name}`),
      ...[`low_${watched}`, `high_${watched}`, "source", "too_few", "spike"],
      ...classes.map((name) => `count_${name}`),
    ],
    ...rowsOf("all", report.overall),
    ...report.groups.flatMap((series) => rowsOf("group", series)),
    ...report.keywords.flatMap((series) => rowsOf("keyword", series)),
  ]);
  return csvFile([csv], "report");
}
