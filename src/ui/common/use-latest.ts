import { useEffect, useRef, useState } from "react";
import { messageOf } from "../state/store";

export interface Answer<Question, Value> {
  question: Question;
  value?: Value;
  error?: string;
}

/**
 * The newest answer, with the question that it answers. One request runs at a time and questions that change
 * meanwhile are dropped, so fast typing builds no queue and an old answer never replaces a newer one.
 * The question must keep its identity between renders, and so must `ask`.
 */
export function useLatest<Question, Value>(
  question: Question,
  ask: (question: Question) => Promise<Value>,
  delayMs = 0,
): Answer<Question, Value> | undefined {
  const [answer, setAnswer] = useState<Answer<Question, Value>>();
  const queue = useRef(Promise.resolve());
  useEffect(() => {
    let wanted = true;
    async function answerIfWanted(): Promise<void> {
      if (!wanted) return;
      const outcome = await ask(question).then(
        (value) => ({ value }),
        (error) => ({ error: messageOf(error) }),
      );
      if (wanted) setAnswer({ question, ...outcome });
    }
    const timer = setTimeout(() => {
      queue.current = queue.current.then(answerIfWanted);
    }, delayMs);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [question, ask, delayMs]);
  return answer;
}
