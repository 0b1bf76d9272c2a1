import type { ReactNode } from "react";
import { describeLeakage } from "../../basics/leakage-warnings";
import { describeUntestedModel } from "../../basics/untested-model";
import type { RunReport } from "../../lab/session";
import type { Card } from "../../lab/share/link";
import { isNeutral } from "../common/class-colours";
import { ClassName } from "../common/class-name";
import { Facts } from "../common/facts";
import { count, counted, percent, quoted, score } from "../common/format";
import { Panel } from "../common/panel";
import { distilledSentence } from "../distil/origin";
import { kinshipSentence } from "../share/kinship";

interface Props {
  card: Card;
  /** True if a report on the page was made with this model, or with the one that it was shrunk from. */
  behindReport: boolean;
  children: ReactNode;
}

/** What the model is, how often it is right, and where not to trust it. */
export function ModelCard({ card: { name, classes, report, original }, behindReport, children }: Props): ReactNode {
  const { rows, evaluation, labVersion, seed, dataHash } = report;
  const { accuracy, majority } = evaluation;
  const caption =
    rows.test === 0
      ? describeUntestedModel(report)
      : `It was right on ${percent(accuracy.value)} of ${counted(rows.test, "test text")}, very likely between ${percent(accuracy.low)} and ${percent(accuracy.high)} on more like them. Always answering ${quoted(majority.label)} would get ${percent(majority.accuracy)}.`;
  return (
    <Panel title="Model card" caption={caption} tools={children}>
      {rows.test > 0 && <TestScores classes={classes} report={report} />}
      <ul className="card-notes">
        {original && (
          <li>
            {kinshipSentence(original)}
            {rows.test > 0 &&
              ` The scores here are this small model’s own. The full one’s macro-F1 is ${score(original.macroF1)}.`}
            {behindReport && " Any predictions in the report above are the full one’s."}
          </li>
        )}
        {report.distilled && <li>{distilledSentence(report.distilled)}</li>}
        {describeLeakage(rows).map((warning) => (
          <li key={warning}>{warning}</li>
        ))}
        <li>
          It does worse on other topics, languages and kinds of text than those that it learnt from, and misses sarcasm.
        </li>
        <li>
          It always picks one of its {classes.length} classes
          {classes.length === 2 && !classes.some(isNeutral) && ", as it knows no neutral"}. It repeats any bias in its
          training labels, so do not use it to judge a person.
        </li>
      </ul>
      <small>
        <bdi>{name}</bdi>
        {rows.train > 0 && `, trained on ${counted(rows.train, "text")} with seed ${seed}`}. Sentiment Lab {labVersion}.
        {rows.train > 0 && ` Data fingerprint ${dataHash.slice(0, 12)}.`}
      </small>
    </Panel>
  );
}

function TestScores({ classes, report: { evaluation } }: { classes: string[]; report: RunReport }): ReactNode {
  const { accuracy, macroF1, perClass } = evaluation;
  return (
    <div className="columns">
      <div className="stack">
        <Facts facts={{ "Test accuracy": percent(accuracy.value, 1), "Test macro-F1": score(macroF1.value) }} />
        <small>
          Accuracy is the share of right answers. Macro-F1 runs from 0 to 1 and counts every class alike, however rare;
          it very likely lies between {score(macroF1.low)} and {score(macroF1.high)}.
        </small>
      </div>
      <table className="table">
        <thead>
          <tr>
            <th>Class</th>
            <th className="number">Test texts</th>
            <th className="number">It finds</th>
            <th className="number">Right when said</th>
          </tr>
        </thead>
        <tbody>
          {perClass.map(({ label, support, recall, precision }) => (
            <tr key={label}>
              <th scope="row">
                <ClassName classes={classes} name={label} />
              </th>
              <td className="number">{count(support)}</td>
              <td className="number">{percent(recall)}</td>
              <td className="number">{percent(precision)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
