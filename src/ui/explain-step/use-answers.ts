import { proxy } from "comlink";
import { useEffect, useMemo, useState } from "react";
import type { Explanation, Prediction } from "../../lab/session";
import type { Rival, Wording } from "../../lab/session/explain";
import { type Answer, useLatest } from "../common/use-latest";
import { part } from "../state/parts";
import { messageOf } from "../state/store";

/** Explaining starts once typing has paused for this long. */
const TYPING_PAUSE_MS = 150;

/** Whom to ask: the model in use, by its id, or a rival. */
export type Asked = string | Rival | undefined;

export interface Explained extends Answer<Wording, Explanation> {
  asked: Asked;
  /** The share of the samples behind it: under 1 for a draft. */
  share: number;
}

export interface Answers {
  prediction?: Prediction;
  /** For the original text, while the wording differs from it. */
  before?: Prediction;
  error?: string;
  stale: boolean;
  explained?: Explained;
}

interface Question {
  asked: Asked;
  wording?: Wording;
}

const rivalIn = (asked: Asked): Rival | undefined => (typeof asked === "object" ? asked : undefined);

async function predict({ asked, wording }: Question): Promise<Prediction | undefined> {
  return asked === undefined || !wording ? undefined : part("explain").predict(wording, rivalIn(asked));
}

/** The newest answer of this model, even to an earlier wording. */
function usePrediction(asked: Asked, wording?: Wording): Answer<Question, Prediction | undefined> | undefined {
  const answer = useLatest(
    useMemo(() => ({ asked, wording }), [asked, wording]),
    predict,
  );
  return answer?.question.asked === asked ? answer : undefined;
}

/** Drafts and then the final answer. A change of wording, or leaving the step, stops the worker's work on it. */
function useExplanation(asked: Asked, wording: Wording): Explained | undefined {
  const [explained, setExplained] = useState<Explained>();
  useEffect(() => {
    if (asked === undefined) return;
    const rival = rivalIn(asked);
    let state: "waiting" | "working" | "over" = "waiting";
    function show(outcome: Pick<Explained, "value" | "error">, share: number): void {
      if (state !== "working") return;
      if (share === 1) state = "over";
      setExplained({ asked, question: wording, share, ...outcome });
    }
    const timer = setTimeout(() => {
      state = "working";
      const onDraft = proxy((value: Explanation, share: number) => show({ value }, share));
      part("explain")
        .explain(wording, rival, onDraft)
        .then(
          (value) => show({ value }, 1),
          (error) => show({ error: messageOf(error) }, 1),
        );
    }, TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      // A worker that is lost has stopped already, and its loss is reported elsewhere.
      if (state === "working")
        part("explain")
          .cancel(rival ? "rival" : "own")
          .catch(() => {});
      state = "over";
    };
  }, [asked, wording]);
  return explained?.asked === asked ? explained : undefined;
}

export function useAnswers(asked: Asked, wording: Wording, original?: Wording): Answers {
  const now = usePrediction(asked, wording);
  const before = usePrediction(asked, original);
  return {
    prediction: now?.value,
    before: before?.question.wording === original ? before?.value : undefined,
    error: now?.error,
    stale: now?.question.wording !== wording,
    explained: useExplanation(asked, wording),
  };
}
