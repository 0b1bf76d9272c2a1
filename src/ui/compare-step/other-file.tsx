import type { ReactNode } from "react";
import { METRIC_NAMES, METRICS } from "../../basics/metric-names";
import type { CrossDomain, ReadOptions } from "../../lab/session";
import { count, counted, quoted, score } from "../common/format";
import { LabelMatchingForm } from "../common/label-matching-form";
import { ModelOrigin } from "../common/model-origin";
import { Panel } from "../common/panel";
import { SelectField } from "../common/select-field";
import { ClassTable } from "../results-step/class-table";
import { sourceName, useLab } from "../state/store";
import { testOnFiles } from "./actions";
import { TableDownloads } from "./downloads";
import { Figure } from "./plot/figure";
import { GREY, INK } from "./plot/looks";
import { ScoreCell } from "./score-cell";
import { highest } from "./scored-rows";
import { type OtherFile, useCompare } from "./store";

export function OtherFileTest(): ReactNode {
  const model = useLab((state) => state.model);
  const busy = useLab(({ run }) => run !== null);
  const test = useCompare((state) => state.otherFile);
  if (!model) return <p className="note">Train a model first, or open one from a row of the leaderboard.</p>;
  if (!test) {
    return (
      <p className="note">
        <span>
          The model in use is <ModelOrigin model={model} /> It knows {model.classes.map(quoted).join(", ")}. Choose a
          file with texts and labels; your open data stays as it is.
        </span>
      </p>
    );
  }
  const outdated = test.model.id !== model.id;
  return (
    <>
      {outdated && (
        <p className="note">
          <span>
            <b>The model has changed since.</b> What follows is of {test.model.name}, from{" "}
            <bdi>{test.model.source}</bdi>.
          </span>
          <button type="button" disabled={busy} onClick={() => testOnFiles(test.files, test.options)}>
            Test the model in use
          </button>
        </p>
      )}
      {test.result ? <Result test={test} result={test.result} /> : <p className="note problem">{test.problem}</p>}
      <Reading test={test} disabled={busy || outdated} />
    </>
  );
}

function Result({ test: { files, model }, result }: { test: OtherFile; result: CrossDomain }): ReactNode {
  const { scores, home, evaluation } = result;
  const shared = evaluation.perClass.flatMap(({ label, f1, support }) => {
    const before = model.report.evaluation.perClass.find((each) => each.label === label && each.support > 0);
    return before && support > 0 ? [{ label, before: before.f1, f1 }] : [];
  });
  const moved = shared.length > 0 && highest(shared, ({ before, f1 }) => Math.abs(f1 - before));
  return (
    <>
      <Panel
        title="On another file"
        tools={
          <small>
            {model.name}, from <bdi>{model.source}</bdi>
          </small>
        }
      >
        <p className="text conclusion" role="status">
          {result.conclusion}
        </p>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
        <div className="scroll board" tabIndex={0}>
          <table className="table">
            <thead>
              <tr>
                <th scope="col">Tested on</th>
                {METRICS.map((metric) => (
                  <th key={metric} scope="col" className="number">
                    {METRIC_NAMES[metric]}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              <tr>
                <th scope="row">
                  <b>{sourceName(files)}</b>
                  <small>{counted(result.rows, "row")}</small>
                </th>
                {METRICS.map((metric) => (
                  <ScoreCell key={metric} measure={scores[metric]} />
                ))}
              </tr>
              {home && (
                <tr>
                  <th scope="row">
                    <b>Its own test rows</b>
                    <small>{counted(model.report.rows.test, "row")}</small>
                  </th>
                  <ScoreCell measure={home.macroF1} />
                  <ScoreCell measure={home.accuracy} />
                  <td colSpan={METRICS.length - 2} />
                </tr>
              )}
            </tbody>
            <tfoot>
              <tr>
                <th scope="row">
                  Majority class
                  <small>always {quoted(evaluation.majority.label)}, on the other file</small>
                </th>
                <td className="number">{score(evaluation.majority.macroF1)}</td>
                <td className="number">{score(evaluation.majority.accuracy)}</td>
                <td colSpan={METRICS.length - 2} />
              </tr>
            </tfoot>
          </table>
        </div>
        <p className="caption">{result.notes.join(" ")}</p>
        <TableDownloads of={result} />
      </Panel>
      <div className="columns figures">
        {moved && (
          <Figure
            title="F1 here and there"
            detail={`${model.name}, from ${model.source}`}
            caption={`${quoted(moved.label)} changes most: its F1 goes from ${score(moved.before)} to ${score(moved.f1)}.`}
            x={{ label: "F1", from: 0 }}
            y={{ label: "", names: shared.map(({ label }) => label) }}
            series={["Its own test rows", sourceName(files)].map((name, i) => ({
              name,
              look: i === 0 ? GREY : INK,
              kind: "dots",
              points: shared.map(({ before, f1 }, y) => ({ x: i === 0 ? before : f1, y })),
            }))}
          />
        )}
        <ClassTable evaluation={evaluation} classes={model.classes} />
      </div>
    </>
  );
}

/** Another file often names its columns and its labels in another way. */
function Reading({
  test: { files, options, summary, model },
  disabled,
}: {
  test: OtherFile;
  disabled: boolean;
}): ReactNode {
  const change = (changed: ReadOptions): Promise<void> => testOnFiles(files, { ...options, ...changed });
  const columns = summary.columns.map(({ name }) => ({ value: name, label: name }));
  return (
    <Panel
      title="How the file was read"
      caption={`${count(summary.usable)} of its ${counted(summary.rows, "row")} can be used.`}
    >
      <fieldset className="fields" disabled={disabled}>
        <SelectField
          label="Text column"
          options={columns}
          value={summary.textColumns[0]}
          onChange={(name) => change({ textColumns: [name] })}
        />
        <SelectField
          label="Label column"
          options={columns}
          value={summary.labelColumn}
          onChange={(name) => change({ labelColumn: name ?? undefined, labels: undefined })}
        />
      </fieldset>
      <fieldset disabled={disabled}>
        <LabelMatchingForm
          key={JSON.stringify([sourceName(files), summary.labelColumn])}
          values={summary.labels}
          classes={model.classes}
          excludeLabel="(leave these rows out)"
          onApply={(changes) => change({ labels: { ...options.labels, ...changes } })}
        />
      </fieldset>
    </Panel>
  );
}
