import { Fragment, type ReactNode } from "react";
import type { Span } from "../../lab/explain";
import type { Explanation } from "../../lab/session";
import { classStyle } from "./class-colours";
import { directionOf } from "./direction";
import { signed } from "./format";
import "./painted-text.css";

/** The deepest shade stands for at least this much probability, so that a text where nothing matters stays pale. */
const SMALLEST_FULL_WEIGHT = 0.1;
const FAINTEST_SHOWN = 0.08;

export type Weights = Pick<Explanation, "tokens" | "classes">;

export function fullWeight(weights: number[]): number {
  return weights.reduce((largest, weight) => Math.max(largest, Math.abs(weight)), SMALLEST_FULL_WEIGHT);
}

/** The explained class if the token supports it, and otherwise the class that the token supports most. */
export function classFavoured({ classes }: Weights, token: number, explained: number): string {
  if (classes[explained].weights[token] >= 0) return classes[explained].label;
  return classes.reduce((best, each) => (each.weights[token] > best.weights[token] ? each : best)).label;
}

/** The text, with something else in place of each span. Spans are in order and never overlap. */
export function withSpans<Part extends Span>(
  text: string,
  spans: readonly Part[],
  render: (span: Part, index: number) => ReactNode,
): ReactNode[] {
  const parts = spans.flatMap((span, i) => [
    text.slice(spans[i - 1]?.end ?? 0, span.start),
    <Fragment key={span.start}>{render(span, i)}</Fragment>,
  ]);
  return [...parts, text.slice(spans.at(-1)?.end ?? 0)];
}

/** Paints a token's text with its weight. A solid line supports the class; a dashed one counts against it. */
export function painter(explanation: Weights, explained: number): (token: number, typed: string) => ReactNode {
  const classes = explanation.classes.map(({ label }) => label);
  const { weights } = explanation.classes[explained];
  const full = fullWeight(weights);
  return (token, typed) => {
    const amount = Math.abs(weights[token]) / full;
    if (amount < FAINTEST_SHOWN) return typed;
    return (
      <mark
        className={weights[token] > 0 ? "for" : "against"}
        style={classStyle(classes, classFavoured(explanation, token, explained), amount)}
        title={`${signed(weights[token])} for ${classes[explained]}`}
      >
        {typed}
      </mark>
    );
  };
}

/** The end of a text that lies beyond the model's length. */
export function Unread({ children }: { children: string }): ReactNode {
  return children !== "" && <s title="The model did not read this far">{children}</s>;
}

interface Props {
  text: string;
  explanation: Weights;
  /** The class to explain. */
  explained: number;
  unreadFrom?: number | null;
}

/** The original text with LIME's weights on it. */
export function PaintedText({ text, explanation, explained, unreadFrom }: Props): ReactNode {
  const paint = painter(explanation, explained);
  const read = text.slice(0, unreadFrom ?? undefined);
  return (
    <p className="text painted" dir={directionOf(text)}>
      {withSpans(read, explanation.tokens, ({ start, end }, i) => paint(i, text.slice(start, end)))}
      <Unread>{text.slice(read.length)}</Unread>
    </p>
  );
}
