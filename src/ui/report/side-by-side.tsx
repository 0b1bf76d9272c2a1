import type { CSSProperties, ReactNode } from "react";
import type { Series, TrendReport } from "../../lab/report/types";
import { classStyle } from "../common/class-colours";
import { counted, percent } from "../common/format";
import { Panel } from "../common/panel";
import { range, sourceOf } from "./wording";

interface Props {
  report: TrendReport;
  title: string;
  caption: string;
  series: Series[];
}

export function SideBySide({ report, title, caption, series }: Props): ReactNode {
  const overall = report.overall.total.share.value;
  return (
    <Panel title={title} caption={caption}>
      <ul className="side-by-side" style={classStyle(report.classes, report.watched)}>
        {series.map(({ name, total }) => {
          if (total.rows === 0) {
            return (
              <li key={name} data-thin>
                <div>
                  <bdi>{name}</bdi>
                  <small>No text mentions it</small>
                </div>
              </li>
            );
          }
          const { value, low, high } = total.share;
          return (
            <li key={name} data-thin={total.thin || undefined}>
              <div>
                <bdi>{name}</bdi>
                <small>
                  {counted(total.rows, "text")}, {sourceOf(total, report.method)}
                </small>
              </div>
              <span
                className="share-bar"
                style={{ "--value": value, "--low": low, "--high": high, "--overall": overall } as CSSProperties}
              >
                <i />
              </span>
              <div className="figure">
                <b>{percent(value)}</b>
                <small>{total.thin ? "too few to judge" : range(total)}</small>
              </div>
            </li>
          );
        })}
      </ul>
      <small>
        Each bar is the share of {report.watched} texts, and the bracket at its end the range that it very likely lies
        in. The dashed line is all texts together, {percent(overall)}.
      </small>
    </Panel>
  );
}
