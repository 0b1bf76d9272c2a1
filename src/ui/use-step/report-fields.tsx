import { type FormEvent, type ReactNode, useId } from "react";
import { MAX_EVENTS } from "../../basics/report-limits";
import type { ReportChoices } from "../../lab/report/choices";
import type { Analysis } from "../../lab/session/use";
import { SelectField } from "../common/select-field";
import { LabelFields } from "./label-fields";
import { changeReport, type Scored, scoreFile } from "./scoring";

export const DATE_ORDERS = [
  { value: "day-first", label: "Day first: 01/02 is 1 February" },
  { value: "month-first", label: "Month first: 01/02 is 2 January" },
] as const;

const named = (names: string[]): { value: string; label: string }[] =>
  names.map((name) => ({ value: name, label: name }));
const orNone = (names: string[]): { value: string | null; label: string }[] => [
  { value: null, label: "(none)" },
  ...named(names),
];

interface Props {
  classes: string[];
  scored: Scored;
  choices: ReportChoices;
  analysis: (Analysis & { choices: ReportChoices }) | null;
}

/** Every guess behind the report. Only another text column needs the model again. */
export function ReportFields({ classes, scored, choices, analysis }: Props): ReactNode {
  const { columns, textColumns, file, read } = scored;
  const text = textColumns.join(" + ");
  const unit = analysis?.report.unit;
  const order = choices.dateOrder ?? analysis?.dates.order;
  return (
    <>
      <div className="fields report-fields">
        <SelectField
          label="Text"
          options={named([...new Set([...columns, text])])}
          value={text}
          onChange={(column) =>
            scoreFile(
              file,
              { ...read, files: { [file.name]: { ...read.files?.[file.name], textColumns: [column] } } },
              choices,
            )
          }
        />
        <SelectField
          label="True labels"
          options={orNone(scored.labelColumns)}
          value={choices.labelColumn}
          onChange={(labelColumn) => changeReport({ labelColumn, labels: scored.guesses.labels })}
        />
        <SelectField
          label="Date"
          options={orNone(columns)}
          value={choices.dateColumn}
          onChange={(dateColumn) => changeReport({ dateColumn, dateOrder: null, unit: null })}
        />
        {analysis?.dates.ambiguous && order && (
          <SelectField
            label="Date order"
            options={DATE_ORDERS}
            value={order}
            onChange={(dateOrder) => changeReport({ dateOrder })}
          />
        )}
        <SelectField
          label="Brand or campaign"
          options={orNone(columns)}
          value={choices.groupColumn}
          onChange={(groupColumn) => changeReport({ groupColumn })}
        />
        <SelectField
          label="Class to watch"
          options={named(classes)}
          value={choices.watched}
          onChange={(watched) => changeReport({ watched })}
        />
        {unit && (
          <SelectField
            label="Count by"
            options={analysis.units.map((value) => ({ value, label: value }))}
            value={choices.unit ?? unit}
            onChange={(chosen) => changeReport({ unit: chosen })}
          />
        )}
      </div>
      {analysis && <LabelFields classes={classes} choices={analysis.choices} matching={analysis.labelMatching} />}
      <div className="columns">
        <Keywords key={`${file.name} ${file.lastModified}`} keywords={choices.keywords} />
        {unit && <Events events={choices.events} hourly={unit === "hour"} />}
      </div>
    </>
  );
}

function entriesOf(event: FormEvent<HTMLFormElement>): Record<string, string> {
  event.preventDefault();
  return Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>;
}

function Keywords({ keywords }: { keywords: string }): ReactNode {
  const id = useId();
  return (
    <form className="field" onSubmit={(event) => changeReport({ keywords: entriesOf(event).keywords })}>
      <label htmlFor={id}>Keywords</label>
      <div className="entry-row">
        <input
          id={id}
          name="keywords"
          defaultValue={keywords}
          placeholder="price, delay*, bag/luggage"
          aria-describedby={`${id}-hint`}
        />
        <button type="submit">Compare</button>
      </div>
      <small id={`${id}-hint`}>
        Commas between keywords. A slash joins words into one, and * stands for any ending.
      </small>
    </form>
  );
}

function Events({ events, hourly }: { events: ReportChoices["events"]; hourly: boolean }): ReactNode {
  const id = useId();
  function mark(submit: FormEvent<HTMLFormElement>): void {
    const { name, date } = entriesOf(submit);
    submit.currentTarget.reset();
    changeReport({ events: [...events.filter((each) => each.name !== name || each.date !== date), { name, date }] });
  }
  return (
    <form className="field" onSubmit={mark}>
      <label htmlFor={id}>Event</label>
      <div className="entry-row">
        <input id={id} name="name" required maxLength={80} placeholder="Launch" />
        <input
          name="date"
          required
          type={hourly ? "datetime-local" : "date"}
          min="1901-01-01"
          max="9998-12-31"
          aria-label="Date of the event"
        />
        <button type="submit" disabled={events.length >= MAX_EVENTS}>
          Mark
        </button>
      </div>
      <small>Compares the time before it with the time from then on.</small>
      {events.map((event) => (
        <small key={`${event.name} ${event.date}`}>
          <bdi>{event.name}</bdi>, {event.date.replace("T", " ")}{" "}
          <button
            type="button"
            className="link"
            aria-label={`Remove ${event.name}`}
            onClick={() => changeReport({ events: events.filter((each) => each !== event) })}
          >
            Remove
          </button>
        </small>
      ))}
    </form>
  );
}
