import { type ReactNode, useEffect, useMemo, useState } from "react";
import { USUAL_BUDGET } from "../../basics/site";
import type { NoModel } from "../../lab/session/share";
import type { MadeLink } from "../../lab/share/make-link";
import type { Outgoing } from "../../lab/share/page";
import { Facts } from "../common/facts";
import { count, percent, score } from "../common/format";
import { SelectField } from "../common/select-field";
import { type Answer, useLatest } from "../common/use-latest";
import { part } from "../state/parts";
import type { PageModel } from "../state/store";
import { reportAddress } from "./addresses";
import { kinshipSentence } from "./kinship";
import { LinkBox } from "./link-box";
import { WhatGoesOut } from "./what-goes-out";

interface Props {
  model: PageModel;
  outgoing: Outgoing;
}

interface Question {
  outgoing: Outgoing;
  /** For the whole address. */
  budget: number | null;
}

type Made = MadeLink & { noModel?: NoModel };

const TYPING_PAUSE_MS = 150;
const BUDGETS = [
  { value: null, label: "No model: the shortest link" },
  ...[8_000, USUAL_BUDGET, 64_000].map((value) => ({ value, label: `Up to ${count(value)} characters` })),
];

const NO_MODEL: Record<NoModel, string> = {
  "not-wanted": "Its reader sees the report and the model card, and can score no text.",
  "no-rows":
    "A small one is made from the training rows, which are not open here. Train the model again, or share it whole as a hosted file or a web site.",
  "no-room":
    "No useful one fits in this size beside the report. Choose a larger size, or share the whole model as a hosted file or a web site.",
};

function makeLink({ outgoing, budget }: Question): Promise<Made> {
  return part("share").link(outgoing, budget && budget - reportAddress("").length);
}

/** Only the answer to this very question: an older link could hold texts that the user has since taken out. */
function useLink(outgoing: Outgoing, budget: number | null): Answer<Question, Made> | undefined {
  const question = useMemo(() => ({ outgoing, budget }), [outgoing, budget]);
  const answer = useLatest(question, makeLink, TYPING_PAUSE_MS);
  return answer?.question === question ? answer : undefined;
}

export function ByLink({ model, outgoing }: Props): ReactNode {
  const [budget, setBudget] = useState<number | null>(USUAL_BUDGET);
  const answer = useLink(outgoing, budget);
  useEffect(
    () => (budget === null ? undefined : () => void part("share").stopShrinking().catch(reportError)),
    [budget],
  );
  const made = answer?.value;
  return (
    <div className="columns">
      <div className="stack">
        <SelectField
          label="Size of the link"
          hint="All of it is in the link itself, so nothing is uploaded. A larger link holds a larger model."
          options={BUDGETS}
          value={budget}
          onChange={setBudget}
        />
        <Waiting answer={answer} />
        {made && <LinkedModel made={made} />}
        {made && <LinkBox link={reportAddress(made.fragment)} />}
      </div>
      {made && <WhatGoesOut model={model} outgoing={outgoing} terms={made.noModel ? null : "link"} />}
    </div>
  );
}

export function OnPaper({ model, outgoing }: Props): ReactNode {
  const answer = useLink(outgoing, null);
  return (
    <div className="columns">
      <div className="stack">
        <p>The report and a model card, on a page of their own that you can print or save as a PDF.</p>
        <Waiting answer={answer} />
        {answer?.value && (
          <a href={reportAddress(answer.value.fragment)} target="_blank" rel="noreferrer">
            Open the printable report
          </a>
        )}
      </div>
      <WhatGoesOut model={model} outgoing={outgoing} terms={null} />
    </div>
  );
}

function Waiting({ answer }: { answer?: Answer<Question, Made> }): ReactNode {
  if (!answer) return <progress aria-label="Making the link" />;
  return (
    answer.error && (
      <p className="problem" role="alert">
        {answer.error}
      </p>
    )
  );
}

function LinkedModel({ made: { card, noModel } }: { made: Made }): ReactNode {
  const { original, report } = card;
  if (!original) {
    return (
      <p className="note">
        <span>
          <b>This link holds no model.</b> {noModel && NO_MODEL[noModel]}
        </span>
      </p>
    );
  }
  const { macroF1, accuracy } = report.evaluation;
  return (
    <>
      <Facts
        facts={{
          "Link’s macro-F1": score(macroF1.value),
          "Link’s accuracy": percent(accuracy.value, 1),
          "Full model’s F1": score(original.macroF1),
        }}
      />
      <p className="caption">
        {kinshipSentence(original)} Its macro-F1 (from 0 to 1) very likely lies between {score(macroF1.low)} and{" "}
        {score(macroF1.high)}, on the same {count(report.rows.test)} test texts.
      </p>
    </>
  );
}
