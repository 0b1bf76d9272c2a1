import { type ReactNode, useMemo } from "react";
import type { TracedStage } from "../../../lab/session";
import { directionOf } from "../../common/direction";
import { count, counted } from "../../common/format";
import { Panel } from "../../common/panel";
import { useLatest } from "../../common/use-latest";
import { ask, type Subject, useFresh } from "./ask";

const TOKENS_SHOWN = 60;

export interface TraceProps {
  subject: Subject;
  /** Null until the user chooses one. */
  text: string | null;
  onType(text: string): void;
  onPickRow(): void;
}

const askForExample = (): Promise<string> => ask("exampleText");
const askForStages = ({ text, settings }: Subject & { text: string }): Promise<TracedStage[]> =>
  ask("trace", text, settings);

export function Trace({ subject, text: chosen, onType, onPickRow }: TraceProps): ReactNode {
  const example = useFresh(subject.data, askForExample).value;
  const text = chosen ?? example ?? "";
  const question = useMemo(() => ({ ...subject, text }), [subject, text]);
  const answer = useLatest(question, askForStages);
  const stages = answer?.question.text.trim() ? (answer.value ?? []) : [];
  const pick = (
    <button type="button" className="link" onClick={onPickRow}>
      Pick a row
    </button>
  );
  return (
    <Panel title="A text, stage by stage" caption={answer?.error ?? traceCaption(stages)} tools={pick}>
      <textarea
        className="text"
        aria-label="Text to preprocess"
        dir={directionOf(text)}
        rows={3}
        placeholder="Type or paste a text."
        value={text}
        onChange={(event) => onType(event.target.value)}
      />
      <ol className="stages" aria-label="Stages" aria-busy={answer?.question !== question}>
        {stages.map((stage, i) => (
          <li key={stage.title}>
            <small>{stage.title}</small>
            {i === 0 || stage.changed ? (
              <Tokens tokens={stage.tokens} before={stages[i - 1]?.tokens} direction={directionOf(text)} />
            ) : (
              <small>no change</small>
            )}
          </li>
        ))}
      </ol>
    </Panel>
  );
}

function traceCaption(stages: TracedStage[]): string {
  if (stages.length === 0) return "Type a text to see what a model would read.";
  const changes = stages.filter(({ changed }) => changed).length;
  const read = counted(stages[stages.length - 1].tokens.length, "token");
  if (changes === 0) return `No stage changes this text: a model reads it as ${read}.`;
  return `${counted(changes, "stage changes", "stages change")} this text, and a model reads it as ${read}. New tokens are outlined.`;
}

function Tokens({ tokens, before, direction }: { tokens: string[]; before?: string[]; direction: string }): ReactNode {
  const old = new Set(before ?? tokens);
  return (
    <p className="tokens text" dir={direction}>
      {tokens.slice(0, TOKENS_SHOWN).map((token, i) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: tokens repeat, and have only their place.
        <bdi key={i} className={old.has(token) ? undefined : "new"}>
          {token}
        </bdi>
      ))}
      {tokens.length > TOKENS_SHOWN && <small dir="ltr">and {count(tokens.length - TOKENS_SHOWN)} more</small>}
      {tokens.length === 0 && <small>nothing is left</small>}
    </p>
  );
}
