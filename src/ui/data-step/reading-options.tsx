import { type ReactNode, useId, useState } from "react";
import type { DateOrder, FileSummary, Format, Quoting, Separator } from "../../lab/session";
import { CheckField } from "../common/check-field";
import { SelectField } from "../common/select-field";
import { TypedInput } from "../common/typed-input";
import { useLatest } from "../common/use-latest";
import { reread } from "../state/data-actions";
import type { LoadedData } from "../state/store";
import { inWorker } from "../state/worker";
import { changeParsing } from "./changes";
import { ColumnSelect } from "./column-select";

const FORMATS: Record<Format, string> = {
  delimited: "Text",
  xlsx: "Excel workbook",
  json: "JSON",
  jsonl: "JSON Lines",
  parquet: "Parquet",
  fasttext: "fastText",
  directory: "A folder for each class",
};
const SEPARATORS: Record<Separator, string> = {
  comma: "Comma",
  semicolon: "Semicolon",
  tab: "Tab",
  pipe: "Pipe",
  none: "None: one cell a line",
};
const QUOTINGS: Record<Quoting, string> = {
  doubled: 'Doubled ("")',
  backslash: 'After a backslash (\\")',
  none: "Ordinary characters",
};
const DATE_ORDERS: Record<DateOrder, string> = { "day-first": "1 February", "month-first": "2 January" };

const AUTOMATIC_SHEET = { value: undefined, label: "Choose automatically" };

const askForEncodings = (): Promise<readonly string[]> => inWorker((session) => session.encodings());

function optionsOf<Value extends string>(labels: Record<Value, string>): { value: Value; label: string }[] {
  return (Object.keys(labels) as Value[]).map((value) => ({ value, label: labels[value] }));
}

function named(values: readonly string[]): { value: string; label: string }[] {
  return values.map((value) => ({ value, label: value }));
}

function describe({ format, encoding, separator, headerLine, sheet }: FileSummary): string {
  const parts = [
    FORMATS[format],
    encoding?.toUpperCase(),
    separator && separator !== "none" && `${separator}-separated`,
    sheet && `sheet ${sheet}`,
    headerLine !== null && (headerLine > 0 ? `header on line ${headerLine}` : "no header"),
  ];
  return parts.filter(Boolean).join(", ");
}

/** The guesses that seldom need changing. */
export function ReadingOptions({ data }: { data: LoadedData }): ReactNode {
  const { files, problem } = data.summary;
  const [name, setName] = useState<string>();
  const [openAtFirst] = useState(problem !== null);
  const file = files.find((each) => each.name === name) ?? files[0];
  return (
    <details className="panel" open={openAtFirst}>
      <summary>
        How it is read and split <small>{describe(file)}</small>
      </summary>
      <div className="stack">
        <div className="fields">
          {files.length > 1 && (
            <SelectField
              label="File"
              options={named(files.map((each) => each.name))}
              value={file.name}
              onChange={setName}
            />
          )}
          <ParseFields file={file} />
        </div>
        <SplitFields data={data} />
      </div>
    </details>
  );
}

function ParseFields({ file }: { file: FileSummary }): ReactNode {
  const encodings = useLatest(null, askForEncodings)?.value ?? [];
  const { name, encoding, separator, quoting, headerLine, sheet, sheets } = file;
  return (
    <>
      {sheet !== null && (
        <SelectField<string | undefined>
          label="Sheet"
          options={[...named([...new Set([...sheets, sheet])]), ...(sheets.length > 1 ? [AUTOMATIC_SHEET] : [])]}
          value={sheet}
          onChange={(sheet) => changeParsing(name, { sheet, headerLine: undefined })}
        />
      )}
      {encoding !== null && (
        <SelectField
          label="Encoding"
          hint="Change it if accents or emoji look garbled."
          options={named([...new Set([...encodings, encoding])])}
          value={encoding}
          onChange={(encoding) => changeParsing(name, { encoding })}
        />
      )}
      {separator !== null && (
        <SelectField
          label="Separator"
          options={optionsOf(SEPARATORS)}
          value={separator}
          onChange={(separator) => changeParsing(name, { separator })}
        />
      )}
      {quoting !== null && (
        <SelectField
          label="Quotes inside a text"
          options={optionsOf(QUOTINGS)}
          value={quoting}
          onChange={(quoting) => changeParsing(name, { quoting })}
        />
      )}
      {headerLine !== null && (
        <CountField
          label="Header line"
          hint="The line that names the columns, or 0 for none."
          min={0}
          value={headerLine}
          onCommit={(headerLine) => changeParsing(name, { headerLine })}
        />
      )}
    </>
  );
}

function SplitFields({ data: { summary, options } }: { data: LoadedData }): ReactNode {
  const columns = summary.columns.map(({ name }) => name);
  const { date } = summary;
  return (
    <div className="fields">
      <CountField
        label="Smallest class"
        hint="A class with fewer rows is set aside."
        min={1}
        value={options.minClassRows}
        onCommit={(minClassRows) => reread(() => ({ minClassRows }))}
      />
      <ColumnSelect
        label="Keep together by"
        hint="Rows that share this value, such as an author, stay on one side of the split."
        none="Similar texts only"
        columns={columns}
        value={options.groupColumn}
        onChange={(groupColumn) => reread(() => ({ groupColumn }))}
      />
      <ColumnSelect
        label="Date column"
        columns={columns}
        value={date?.column}
        onChange={(dateColumn) => reread(() => ({ dateColumn }))}
      />
      {date && (date.order !== null || date.ambiguous) && (
        <SelectField
          label="01/02 means"
          hint={date.ambiguous ? "These dates could be read either way: please choose." : undefined}
          options={[...(date.ambiguous ? [{ value: undefined, label: "Choose…" }] : []), ...optionsOf(DATE_ORDERS)]}
          value={date.ambiguous ? undefined : (date.order ?? undefined)}
          onChange={(dateOrder) => reread(() => ({ dateOrder }))}
        />
      )}
      {(date || options.splitByDate) && (
        <CheckField
          label="Split by date"
          hint="Train on the oldest rows and test on the newest."
          value={options.splitByDate ?? false}
          onChange={(splitByDate) => reread(() => ({ splitByDate }))}
        />
      )}
    </div>
  );
}

interface CountProps {
  label: string;
  hint: string;
  min: number;
  value: number | undefined;
  onCommit(value: number): void;
}

function CountField({ label, hint, min, value, onCommit }: CountProps): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <TypedInput
        id={id}
        type="number"
        min={min}
        placeholder="Automatic"
        value={String(value ?? "")}
        onCommit={(typed) => onCommit(Number(typed))}
      />
      <small>{hint}</small>
    </div>
  );
}
