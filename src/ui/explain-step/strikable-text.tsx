import { type KeyboardEvent, type ReactNode, useState } from "react";
import type { Explanation } from "../../lab/session";
import type { Span } from "../../lab/session/explain";
import { directionOf } from "../common/direction";
import { painter, Unread, withSpans } from "../common/painted-text";
import { type Strike, toggleStrike } from "./what-if";

interface Word extends Span {
  struck: boolean;
  /** Its place in the explanation, if it has been weighed. */
  token?: number;
}

interface Props {
  text: string;
  explanation: Explanation;
  explained: number;
  /** Undefined while the text is an earlier one, whose words can no longer be struck out. */
  strikes?: Strike[];
}

const overlap = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

function wordsOf(tokens: Span[], strikes: Strike[]): Word[] {
  const weighed = tokens
    .map(({ start, end }, token) => ({ start, end, token, struck: false }))
    .filter((word) => !strikes.some((strike) => strike.struck && overlap(strike, word)));
  const unweighed = strikes.filter((strike) => !weighed.some((word) => overlap(strike, word)));
  return [...weighed, ...unweighed].sort((a, b) => a.start - b.start);
}

/** The painted text, each of whose words is a button. Tab stops once, and the arrow keys go from word to word. */
export function StrikableText({ text, explanation, explained, strikes }: Props): ReactNode {
  const [focused, setFocused] = useState(0);
  const read = text.slice(0, explanation.prediction.unreadFrom ?? undefined);
  const words = wordsOf(explanation.tokens, strikes ?? []).filter(({ end }) => end <= read.length);
  const tabStop = words.find(({ start }) => start === focused) ?? words[0];
  const paint = painter(explanation, explained);
  const direction = directionOf(text);
  const toggle = (word: Word): void => strikes && toggleStrike(word);

  function onKeyDown(event: KeyboardEvent<HTMLElement>, index: number): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const right = direction === "rtl" ? -1 : 1;
    const targets = { ArrowRight: index + right, ArrowLeft: index - right, Home: 0, End: words.length - 1 };
    if (event.key === "Enter" || event.key === " ") toggle(words[index]);
    else if (event.key in targets) {
      const buttons = event.currentTarget.parentElement?.querySelectorAll<HTMLElement>("[role=button]");
      buttons?.[targets[event.key as keyof typeof targets]]?.focus();
    } else return;
    event.preventDefault();
  }

  return (
    <p className="text painted" dir={direction} role="toolbar" aria-label="Words to strike out">
      {withSpans(read, words, (word, index) => {
        const typed = text.slice(word.start, word.end);
        return (
          // biome-ignore lint/a11y/useSemanticElements: a <button> is a box, which breaks wrapping and mixed directions
          <span
            role="button"
            aria-pressed={word.struck}
            tabIndex={word === tabStop ? 0 : -1}
            onFocus={() => setFocused(word.start)}
            onClick={() => toggle(word)}
            onKeyDown={(event) => onKeyDown(event, index)}
          >
            {word.token === undefined ? typed : paint(word.token, typed)}
          </span>
        );
      })}
      <Unread>{text.slice(read.length)}</Unread>
    </p>
  );
}
