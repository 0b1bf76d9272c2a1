import { type ReactNode, use } from "react";
import type { Catalog, ModelCard } from "../../../lab/session";
import type { Mode } from "../../../lab/session/encoders";
import { Choice } from "../../common/choice";
import type { Settings } from "../../state/store";
import { setUpModel } from "../recipes";
import { CheckpointField } from "./checkpoint-field";
import { KeptCheckpoints } from "./kept-checkpoints";
import { Modes } from "./modes";
import { ChosenSurvey } from "./use-survey";
import "./encoders.css";

const QUALITIES = [
  { value: "standard", label: "Standard" },
  { value: "best", label: "Best quality" },
];

/** The choices that matter most for a model that is, or can hold, a pretrained encoder. */
export function EncoderSetup({
  catalog,
  card,
  changed,
}: {
  catalog: Catalog;
  card: ModelCard;
  changed: Settings;
}): ReactNode {
  const surveyed = use(ChosenSurvey);
  const { quality, checkpoint, mode } = { ...card.defaults, ...changed } as Record<string, string | undefined>;
  const change = (settings: Settings): void => setUpModel(catalog, card.id, { ...changed, ...settings });
  const choose = (checkpoint: string): void => change({ checkpoint });
  const problem = surveyed?.error ?? surveyed?.survey?.refusal;
  return (
    <>
      {quality && (
        <div className="buttons">
          <Choice label="Quality" options={QUALITIES} value={quality} onChange={(quality) => change({ quality })} />
          <small>
            Best quality blends in an encoder that already knows the language: a download, and minutes of training.
          </small>
        </div>
      )}
      {surveyed && checkpoint && (
        <section className="stack encoder" aria-label="Pretrained encoder" aria-busy={surveyed.stale}>
          <CheckpointField
            name={checkpoint}
            facts={surveyed.survey}
            unknown={surveyed.unknown !== undefined}
            onChange={choose}
          />
          {surveyed.survey && (
            <Modes survey={surveyed.survey} mode={mode as Mode} onChange={(mode) => change({ mode })} />
          )}
          {surveyed.stale && !surveyed.survey && <p className="caption">Measuring this device…</p>}
          {problem && (
            <p className="problem" role="alert">
              {problem}
            </p>
          )}
          <KeptCheckpoints onChoose={choose} />
        </section>
      )}
    </>
  );
}
