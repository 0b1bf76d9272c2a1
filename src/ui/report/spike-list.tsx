import type { ReactNode } from "react";
import type { TrendReport } from "../../lab/report/types";
import { directionOf } from "../common/direction";
import { counted, percent } from "../common/format";
import { Panel } from "../common/panel";
import { range, sourceOf } from "./wording";

export function SpikeList({ report }: { report: TrendReport }): ReactNode {
  return (
    <Panel title="Spikes" caption={report.captions.spikes}>
      <ol className="report-list">
        {report.spikes.map(({ series, period, figure, usual, phrases, texts }) => (
          <li key={`${series} ${period}`}>
            <h3>
              <bdi>{series ?? report.overall.name}</bdi>, {report.periods[period].label}
            </h3>
            <p>
              <b>
                {percent(figure.share.value)} {report.watched}
              </b>{" "}
              ({range(figure)}), against a usual {percent(usual)}.{" "}
              <small>
                {counted(figure.rows, "text")}, {sourceOf(figure, report.method)}.
              </small>
            </p>
            {phrases.length > 0 && (
              <ul className="spike-phrases" aria-label="Phrases that came up more than usual">
                {phrases.map(({ phrase, texts: uses }) => (
                  <li key={phrase}>
                    <bdi>{phrase}</bdi> <small>{counted(uses, "text")}</small>
                  </li>
                ))}
              </ul>
            )}
            {texts.map((text) => (
              <blockquote key={text} className="text" dir={directionOf(text)}>
                {text}
              </blockquote>
            ))}
          </li>
        ))}
      </ol>
    </Panel>
  );
}
