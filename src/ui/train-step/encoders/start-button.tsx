import { type ReactNode, use } from "react";
import { fileSize } from "../../common/format";
import { TrainButton } from "../../common/train-button";
import { train } from "../../state/run-actions";
import { useLab } from "../../state/store";
import { fetchCheckpoint } from "./actions";
import { ChosenSurvey } from "./use-survey";

/** The Train button. If it would download, it says so; if the run cannot fit, it is off. */
export function StartButton({ quiet, children }: { quiet?: boolean; children: string }): ReactNode {
  const surveyed = use(ChosenSurvey);
  const busy = useLab(({ run, loading }) => run !== null || loading !== null);
  if (!surveyed) return <TrainButton quiet={quiet}>{children}</TrainButton>;
  const { survey, stale } = surveyed;
  async function start(): Promise<void> {
    if (survey && (await fetchCheckpoint(survey))) await train();
  }
  return (
    <button
      type="button"
      className={quiet ? undefined : "primary"}
      disabled={busy || stale || survey?.refusal !== null}
      onClick={start}
    >
      {survey?.downloadBytes ? `Download ${fileSize(survey.downloadBytes)} and train` : children}
    </button>
  );
}
