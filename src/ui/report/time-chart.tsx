import { type CSSProperties, type ReactNode, useState } from "react";
import type { Figure, Series, TrendReport } from "../../lab/report/types";
import { classStyle } from "../common/class-colours";
import { percent } from "../common/format";
import { Panel } from "../common/panel";
import { SelectField } from "../common/select-field";
import { inWords } from "./wording";

const SHORT_COUNT = new Intl.NumberFormat("en", { notation: "compact" });
const MOST_LABELS = 10;
/** With more periods than this, a figure above each point would not fit on a phone. */
const MOST_PRINTED_VALUES = 12;

/** Stretches of neighbouring periods that have enough texts. Lines join only those. */
function solidRuns(figures: Series["periods"]): { x: number; share: Figure["share"] }[][] {
  const runs: ReturnType<typeof solidRuns> = [[]];
  figures.forEach((figure, period) => {
    if (figure && !figure.thin) runs[runs.length - 1].push({ x: period + 0.5, share: figure.share });
    else runs.push([]);
  });
  return runs.filter((run) => run.length > 1);
}

/** The top of the axis, in four round steps. */
function axisTop(figures: Series["periods"]): number {
  const solid = figures.filter((figure) => figure && !figure.thin);
  const highest = Math.max(...(solid.length > 0 ? solid : figures).map((figure) => figure?.share.high ?? 0));
  return [0.1, 0.2, 0.4, 0.6].find((top) => highest * 1.1 <= top) ?? 1;
}

/** Laid out by CSS alone, so that it fits a phone or a sheet of paper without being measured. */
export function TimeChart({ report }: { report: TrendReport }): ReactNode {
  const { periods, watched, unit, events } = report;
  const all = [report.overall, ...report.groups, ...report.keywords];
  const [name, setName] = useState(report.overall.name);
  const series = all.find((each) => each.name === name) ?? report.overall;
  const key = series === report.overall ? null : series.name;
  const top = axisTop(series.periods);
  const busiest = Math.max(1, ...series.periods.map((figure) => figure?.rows ?? 0));
  const labelStep = Math.ceil(periods.length / MOST_LABELS);
  const height = (share: number): number => Math.min(1, share / top);
  const line = (run: ReturnType<typeof solidRuns>[number], bound: keyof Figure["share"]): string =>
    run.map(({ x, share }) => `${x},${1 - height(share[bound])}`).join(" ");
  const isRoomy = periods.length <= MOST_PRINTED_VALUES;
  const printedShare = ({ share }: Figure, isSpike: boolean): string =>
    (isSpike ? "▲" : "") + (isRoomy ? percent(share.value) : "");
  const peak = series.periods.find((figure) => figure?.rows === busiest);
  const printedVolume = (figure: Figure): string => (isRoomy || figure === peak ? SHORT_COUNT.format(figure.rows) : "");
  const options = all.map((each) => ({ value: each.name, label: each.name }));

  return (
    <Panel
      title={`Share of ${watched} texts by ${unit}`}
      caption={key === null ? report.captions.time : `${series.name}: ${inWords(series.total, report)}.`}
      tools={all.length > 1 && <SelectField label="Show" options={options} value={series.name} onChange={setName} />}
    >
      <div
        className="time-chart"
        role="img"
        aria-label={`${series.name}: share and volume by ${unit}. The table below has the figures.`}
        style={classStyle(report.classes, watched)}
      >
        <div className="time-axis">
          {[4, 3, 2, 1, 0].map((step) => (
            <span key={step}>{`${Number(((100 * top * step) / 4).toFixed(1))}%`}</span>
          ))}
        </div>
        <small className="volume-axis">Texts</small>
        <svg viewBox={`0 0 ${periods.length} 1`} preserveAspectRatio="none" aria-hidden="true">
          {solidRuns(series.periods).map((run) => (
            <g key={run[0].x}>
              <polygon points={`${line(run, "high")} ${line(run.toReversed(), "low")}`} />
              <polyline points={line(run, "value")} />
            </g>
          ))}
        </svg>
        <div className="time-columns">
          {periods.map(({ start, label, shortLabel }, period) => {
            const figure = series.periods[period];
            const isSpike = report.spikes.some((spike) => spike.series === key && spike.period === period);
            const marks = events.flatMap((event, index) => (event.period === period ? [index + 1] : []));
            const style = { "--share": height(figure?.share.value ?? 0), "--volume": (figure?.rows ?? 0) / busiest };
            return (
              <div
                key={start}
                title={`${label}: ${figure ? inWords(figure, report) : "no texts"}`}
                data-thin={figure?.thin || undefined}
                data-spike={isSpike || undefined}
                data-event={marks.join(", ") || undefined}
                style={style as CSSProperties}
              >
                <div className="time-share">
                  {figure && <i className="time-point" data-value={printedShare(figure, isSpike)} />}
                </div>
                <div className="time-volume">
                  {figure && <i className="time-bar" data-value={printedVolume(figure)} />}
                </div>
                {period % labelStep === 0 && (
                  <span data-odd={period % (2 * labelStep) > 0 || undefined}>{shortLabel}</span>
                )}
              </div>
            );
          })}
        </div>
      </div>
      <small>
        The band is the range that the share very likely lies in (a 95% interval). A hollow grey point has too few texts
        to judge, and ▲ is a spike.{events.length > 0 && " A numbered line is a marked event."}
      </small>
    </Panel>
  );
}
