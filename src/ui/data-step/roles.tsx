import type { ReactNode } from "react";
import type { FileSummary, Role } from "../../lab/session";
import { count } from "../common/format";
import { Panel } from "../common/panel";
import { SelectField } from "../common/select-field";
import { changeFile, mainFile } from "./changes";
import { ColumnSelect } from "./column-select";

const ROLES: { value: Role; label: string }[] = [
  { value: "train", label: "Training" },
  { value: "validation", label: "Validation" },
  { value: "test", label: "Testing" },
];

/** What each of several files is for. The first one to train on has its columns chosen in the preview. */
export function Roles({ files }: { files: FileSummary[] }): ReactNode {
  const main = mainFile(files);
  const caption = files.some(({ role }) => role === "test")
    ? "Scores will come from the rows marked for testing."
    : "The files are merged, and a fifth of their texts is held out for testing.";
  return (
    <Panel title="Files" caption={caption}>
      {files.map((file) => (
        <fieldset key={file.name} className="file">
          <legend>
            <bdi>{file.name}</bdi>{" "}
            <small>
              {count(file.usable)} of {count(file.rows)} rows used
            </small>
          </legend>
          <div className="fields">
            <SelectField
              label="Used for"
              options={ROLES}
              value={file.role}
              onChange={(role) => changeFile(file.name, { role })}
            />
            {file !== main && <FileColumns file={file} />}
          </div>
        </fieldset>
      ))}
    </Panel>
  );
}

function FileColumns({ file: { name, columns, textColumns, labelColumn } }: { file: FileSummary }): ReactNode {
  return (
    <>
      <ColumnSelect
        label="Its texts"
        columns={columns}
        value={textColumns[0]}
        onChange={(column) =>
          column && changeFile(name, { textColumns: [...new Set([column, ...textColumns.slice(1)])] })
        }
      />
      <ColumnSelect
        label="Its labels"
        columns={columns}
        value={labelColumn}
        onChange={(column) => changeFile(name, { labelColumn: column })}
      />
    </>
  );
}
