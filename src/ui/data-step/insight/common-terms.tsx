import { type CSSProperties, type ReactNode, useMemo, useState } from "react";
import type { TopNgrams } from "../../../lab/session";
import { CheckField } from "../../common/check-field";
import { classStyle } from "../../common/class-colours";
import { count } from "../../common/format";
import { Panel } from "../../common/panel";
import { modelClasses } from "../model-classes";
import { ask, type Subject, useFresh } from "./ask";
import { termsCaption } from "./captions";
import { ClassSelect } from "./class-select";
import { Pending } from "./pending";
import type { ShowRows } from "./rows";
import { TermButton } from "./term-button";

const LISTS = { unigrams: "Single (unigrams)", bigrams: "Pairs (bigrams)", trigrams: "Triples (trigrams)" };

interface Question extends Subject {
  label: number | null;
  withFillers: boolean;
}

const askForTerms = ({ settings, label, withFillers }: Question): Promise<TopNgrams> =>
  ask("commonTerms", settings, label, withFillers);

export function CommonTerms({ subject, onShowRows }: { subject: Subject; onShowRows: ShowRows }): ReactNode {
  const [label, setLabel] = useState<number | null>(null);
  const [withFillers, setWithFillers] = useState(false);
  const question = useMemo(() => ({ ...subject, label, withFillers }), [subject, label, withFillers]);
  const answer = useFresh(question, askForTerms);
  const { summary } = subject.data;
  const name = label === null ? undefined : summary.classes[label].name;
  const barStyle = (amount: number): CSSProperties =>
    name === undefined ? ({ "--amount": amount } as CSSProperties) : classStyle(modelClasses(summary), name, amount);
  return (
    <Panel
      title="Commonest words and phrases"
      tools={<small>choose one to see its rows</small>}
      caption={answer.value ? termsCaption(answer.value, name) : <Pending answer={answer} doing="Counting" isQuick />}
    >
      <div className="filters">
        <ClassSelect classes={summary.classes} value={label} onChange={setLabel} />
        <CheckField
          label="Count stop words, punctuation, links and mentions"
          value={withFillers}
          onChange={setWithFillers}
        />
      </div>
      <div className="term-lists">
        {(Object.keys(LISTS) as (keyof TopNgrams)[]).map((size) => (
          <div key={size}>
            <h3>{LISTS[size]}</h3>
            <ol className="class-bars" aria-label={LISTS[size]}>
              {answer.value?.[size].map(({ term, count: times }, _, [top]) => (
                <li key={term}>
                  <TermButton term={term} onClick={() => onShowRows({ label, subset: { term } })} />
                  <span className="bar" style={barStyle(times / top.count)} />
                  <span className="figure">{count(times)}</span>
                </li>
              ))}
            </ol>
            {answer.value?.[size].length === 0 && <small>None.</small>}
          </div>
        ))}
      </div>
    </Panel>
  );
}
