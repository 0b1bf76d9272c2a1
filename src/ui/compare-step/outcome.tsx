import { memo, type ReactNode } from "react";
import type { Comparison } from "../../lab/session";
import { counted } from "../common/format";
import { Panel } from "../common/panel";
import { part } from "../state/parts";
import { isSameData, useLab } from "../state/store";
import { Downloads, TableDownloads } from "./downloads";
import { Leaderboard } from "./leaderboard";
import { ModelCharts } from "./model-charts";
import type { Outcome } from "./store";
import { AblationChart, LearningChart, SweepChart } from "./study-charts";

const KINDS = {
  leaderboard: { title: "Leaderboard", Charts: ModelCharts },
  ablation: { title: "Ablation", Charts: AblationChart },
  sweep: { title: "Sweep", Charts: SweepChart },
  "learning-curve": { title: "Learning curve", Charts: LearningChart },
};

export const OutcomePanels = memo(function OutcomePanels({ outcome }: { outcome: Outcome }): ReactNode {
  const { comparison, data, source } = outcome;
  const { plan, rows, status, conclusion } = comparison;
  const outdated = useLab((state) => data !== null && !isSameData(state.data, data));
  const subject = useLab(({ catalog }) => "entry" in plan && catalog?.models.find(({ id }) => id === plan.entry.model));
  const { title, Charts } = KINDS[plan.kind];
  const done = rows.filter(({ result }) => result).length;
  const tested = rows.find(({ scoredOn, result }) => scoredOn === "test" && result)?.result;
  const origin = `${subject ? `${subject.name}, on ` : ""}${source}`;
  const standing = (
    <small>
      <bdi>{origin}</bdi>
      {tested && ` · ${counted(tested.reports[0].rows.test, "test row")}`} · seed&nbsp;{plan.seed}
      {status !== "finished" && ` · ${done} of ${rows.length} done${status === "stopped" ? ", then stopped" : ""}`}
    </small>
  );
  return (
    <>
      {outdated && (
        <p className="note">
          <span>
            <b>The data has changed since.</b> What follows is from <bdi>{source}</bdi> as it was read then: run it
            again to use the data that is open now.
          </span>
        </p>
      )}
      <Panel title={title} tools={standing}>
        <p className="text conclusion" role="status">
          {conclusion}
        </p>
        <Leaderboard outcome={outcome} />
        <small className="narrow-only">Scroll the table sideways for the other scores and the times.</small>
        <Notes comparison={comparison} />
        <div className="download-row">
          <TableDownloads of={comparison} />
          <Downloads what="Settings" formats={["JSON"]} make={() => part("compare").planFile(plan)} />
        </div>
      </Panel>
      {done > 0 && <Charts comparison={comparison} origin={origin} />}
    </>
  );
});

function Notes({ comparison: { notes, rows } }: { comparison: Comparison }): ReactNode {
  const gaps = rows.flatMap(({ id, gap }) => (gap ? [<li key={id}>{gap.sentence}</li>] : []));
  return (
    <>
      <p className="caption">Under each score is its 95% interval. {notes.join(" ")}</p>
      {gaps.length > 0 && (
        <details className="gaps">
          <summary>Each gap in words</summary>
          <ul>{gaps}</ul>
        </details>
      )}
    </>
  );
}
