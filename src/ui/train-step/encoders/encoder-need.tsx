import type { ReactNode } from "react";
import type { ModelCard } from "../../../lab/session";
import { duration, fileSize } from "../../common/format";
import { type Settings, useLab } from "../../state/store";
import { fetchCheckpoint, lookUp } from "./actions";
import { useSurvey } from "./use-survey";

/** What a queued model's encoder will take. A comparison downloads nothing, so the download is offered here. */
export function EncoderNeed({ card, settings }: { card: ModelCard; settings: Settings }): ReactNode {
  const { survey, unknown, error } = useSurvey(card, settings) ?? {};
  const busy = useLab(({ loading }) => loading !== null);
  const problem = error ?? survey?.refusal;
  if (problem) return <p className="note problem">{problem}</p>;
  if (unknown) {
    return (
      <p className="note">
        It cannot run until {unknown} is on this device.
        <button type="button" disabled={busy} onClick={() => lookUp(unknown)}>
          Look it up
        </button>
      </p>
    );
  }
  const forecast = survey?.forecasts.find(({ mode }) => mode === survey.mode);
  if (!survey || !forecast) return null;
  return (
    <p className="note">
      About {duration(Math.ceil(forecast.seconds))} a run on this CPU, in the mode “{survey.mode}”.
      {survey.downloadBytes > 0 && (
        <>
          {` It cannot run until ${survey.name} is downloaded.`}
          <button type="button" disabled={busy} onClick={() => fetchCheckpoint(survey)}>
            Download {fileSize(survey.downloadBytes)}
          </button>
        </>
      )}
    </p>
  );
}
