import { type ReactNode, Suspense } from "react";
import type { DataProfile } from "../../../lab/session";
import { Panel } from "../../common/panel";
import { rankCaption } from "./captions";
import { RankPlot } from "./load-plots";

export function RankFrequency({ profile }: { profile: DataProfile }): ReactNode {
  return (
    <Panel title="Rank and frequency" caption={rankCaption(profile)} tools={<small>occurrences, on log axes</small>}>
      <div className="plot">
        <Suspense>{profile.rankFrequency.length > 0 && <RankPlot points={profile.rankFrequency} />}</Suspense>
      </div>
    </Panel>
  );
}
