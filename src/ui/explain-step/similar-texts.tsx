import { type ReactNode, useMemo } from "react";
import type { SimilarText, Wording } from "../../lab/session/explain";
import { ClassName } from "../common/class-name";
import { directionOf } from "../common/direction";
import { percent } from "../common/format";
import { withSpans } from "../common/painted-text";
import { Panel } from "../common/panel";
import { useLatest } from "../common/use-latest";
import { part } from "../state/parts";
import type { PageModel } from "../state/store";
import { similarCaption } from "./captions";

const SHOWN = 5;
const SHOWN_CHARACTERS = 600;
const TYPING_PAUSE_MS = 300;

const search = ({ wording }: { wording: Wording }): Promise<SimilarText[]> => part("explain").similar(wording, SHOWN);

export function SimilarTexts({ model, wording }: { model: PageModel; wording: Wording }): ReactNode {
  const question = useMemo(() => ({ wording, model: model.id }), [wording, model.id]);
  const answer = useLatest(question, search, TYPING_PAUSE_MS);
  const found = answer?.value;
  return (
    <Panel title="Similar training texts" caption={found ? similarCaption(found) : (answer?.error ?? "Searching…")}>
      <ol className="similar-texts" aria-busy={answer?.question !== question}>
        {found?.map(({ row, text, label, similarity, shared }) => (
          <li key={row}>
            <ClassName classes={model.classes} name={label} />
            <p className="text" dir={directionOf(text)}>
              {withSpans(
                text.slice(0, SHOWN_CHARACTERS),
                shared.filter(({ end }) => end <= SHOWN_CHARACTERS),
                ({ start, end }) => (
                  <b>{text.slice(start, end)}</b>
                ),
              )}
              {text.length > SHOWN_CHARACTERS && "…"}
            </p>
            <small className="figure">{percent(Number(similarity.toFixed(4)))} alike</small>
          </li>
        ))}
      </ol>
      <small>
        Shared words are in bold. Likeness is by wording, with rare words counting most: it shows what the model had to
        learn from, not how it reasons.
      </small>
    </Panel>
  );
}
