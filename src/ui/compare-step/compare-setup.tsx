import { type ReactNode, useId, useMemo } from "react";
import type { Catalog, ComparisonRequest, Entry, Repeats, Row } from "../../lab/session";
import { counted, percent } from "../common/format";
import { NumberField } from "../common/number-field";
import { settingSchemas } from "../common/schema-fields";
import { SelectField } from "../common/select-field";
import { useLatest } from "../common/use-latest";
import { part } from "../state/parts";
import { cardOf } from "../state/setup";
import { useLab } from "../state/store";
import { RunFields } from "../train-step/run-fields";
import { VectorFile } from "../train-step/vector-file";
import { requestOf } from "./actions";
import { EntryEditor, ModelSelect, Queue } from "./queue";
import { entryOf, type Kind, queueOf, subjectOf, useCompare } from "./store";
import { parseValues, suggestSweep, sweepOf } from "./sweep-values";

const askForRows = (request: ComparisonRequest): Promise<Row[]> => part("compare").plannedRows(request);

export function CompareSetup({ kind, catalog }: { kind: Kind; catalog: Catalog }): ReactNode {
  const state = useCompare();
  const setup = useLab((lab) => lab.setup);
  const busy = useLab(({ run }) => run !== null);
  const request = useMemo(() => requestOf(kind, state, catalog, setup), [kind, state, catalog, setup]);
  const planned = useLatest(request, askForRows, 150);
  const subject = subjectOf(state, setup);
  const queue = queueOf(state, setup);
  const repeats = kind === "sweep" ? 1 : state.repeats.count;
  const settings = (kind === "leaderboard" ? queue : [subject]).map((entry) => entry.settings);
  const swept = request.kind === "sweep" ? request.values.map((value) => ({ [request.setting]: value })) : [];
  const overview = [
    kind === "leaderboard" ? counted(queue.length, "model") : cardOf(catalog, subject.model).name,
    repeats > 1 && `${repeats} ${state.repeats.over}`,
    setup.testShare !== undefined && `test share ${percent(setup.testShare)}`,
  ];
  return (
    <details
      className="panel"
      open={state.setupOpen}
      onToggle={(event) => useCompare.setState({ setupOpen: event.currentTarget.open })}
    >
      <summary>
        Set-up <small>({overview.filter(Boolean).join(", ")})</small>
      </summary>
      <fieldset className="stack setup" disabled={busy}>
        {kind === "leaderboard" ? (
          <Queue catalog={catalog} queue={queue} />
        ) : (
          <Subject catalog={catalog} entry={subject} />
        )}
        <VectorFile settings={[...settings, ...swept]} />
        <div className="fields">
          {kind === "sweep" ? (
            <SweepFields catalog={catalog} entry={subject} />
          ) : (
            <RepeatFields repeats={state.repeats} />
          )}
        </div>
        <details>
          <summary>Seed, split and back end</summary>
          <RunFields catalog={catalog} />
        </details>
        <p className={planned?.error ? "caption problem" : "caption"} role="status">
          {planned?.value &&
            `${counted(planned.value.length * repeats, "run")} in all. ${kind === "ablation" ? `${planned.value.map(({ label }) => label).join("; ")}.` : ""}`}
          {planned?.error}
        </p>
      </fieldset>
    </details>
  );
}

function Subject({ catalog, entry }: { catalog: Catalog; entry: Entry }): ReactNode {
  return (
    <ul className="queue">
      <EntryEditor catalog={catalog} entry={entry} onChange={(subject) => useCompare.setState({ subject })}>
        <ModelSelect
          label="Model"
          catalog={catalog}
          value={entry.model}
          onChange={(model) => useCompare.setState({ subject: entryOf(model, useLab.getState().setup), sweep: null })}
        />
      </EntryEditor>
    </ul>
  );
}

const REPEATS = [
  { value: "once", label: "Once" },
  { value: "seeds", label: "Over seeds" },
  { value: "folds", label: "Over k folds" },
] as const;
const REPEAT_HINTS = {
  once: "Repeats give a mean and a spread, and take longer.",
  seeds: "Each seed decides a split and a training.",
  folds: "Every row is a test row once.",
};

function RepeatFields({ repeats: { over, count } }: { repeats: Repeats }): ReactNode {
  const way = count === 1 ? "once" : over;
  const usual: Record<keyof typeof REPEAT_HINTS, Repeats> = {
    once: { over: "seeds", count: 1 },
    seeds: { over: "seeds", count: 3 },
    folds: { over: "folds", count: 5 },
  };
  return (
    <>
      <SelectField
        label="Repeat"
        hint={REPEAT_HINTS[way]}
        options={REPEATS}
        value={way}
        onChange={(chosen) => useCompare.setState({ repeats: usual[chosen as typeof way] })}
      />
      {way !== "once" && (
        <NumberField
          key={over}
          label={over === "seeds" ? "Seeds" : "Folds"}
          whole
          min={2}
          value={count}
          onChange={(chosen) => useCompare.setState({ repeats: { over, count: chosen } })}
        />
      )}
    </>
  );
}

function SweepFields({ catalog, entry }: { catalog: Catalog; entry: Entry }): ReactNode {
  const id = useId();
  const card = cardOf(catalog, entry.model);
  const schemas = settingSchemas(card);
  const { setting, values } = sweepOf(
    useCompare(({ sweep }) => sweep),
    card,
    entry.settings,
  );
  return (
    <>
      <SelectField
        label="Setting"
        hint={schemas[setting].description}
        options={Object.entries(schemas).map(([value, { title }]) => ({ value, label: title }))}
        value={setting}
        onChange={(key) => useCompare.setState({ sweep: suggestSweep(card, entry.settings, key) })}
      />
      <div className="field sweep-values">
        <label htmlFor={id}>Values</label>
        <input
          id={id}
          aria-describedby={`${id}-hint`}
          value={values}
          onChange={({ target }) => useCompare.setState({ sweep: { setting, values: target.value } })}
        />
        <small id={`${id}-hint`}>{counted(parseValues(values).length, "value")}, with commas between.</small>
      </div>
    </>
  );
}
