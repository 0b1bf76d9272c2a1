import type { ReactNode } from "react";
import type { Drift } from "../../lab/drift/types";
import { Panel } from "../common/panel";

const STATUS = { same: "As before", changed: "Changed", unknown: "Not known" };

/** The children are what can be done about it. */
export function DriftPanel({ drift, children }: { drift: Drift; children?: ReactNode }): ReactNode {
  return (
    <Panel title="Drift check" caption="Drift is when new texts stop resembling those that a model learnt from.">
      <p className="drift-verdict" data-verdict={drift.verdict}>
        <b>{drift.headline}</b> {drift.advice}
      </p>
      <table className="table drift-table">
        <thead>
          <tr>
            <th scope="col">Sign</th>
            <th scope="col">In its test</th>
            <th scope="col">In this file</th>
            <th scope="col">Verdict</th>
          </tr>
        </thead>
        <tbody>
          {drift.checks.map(({ name, before, now, status, detail }) => (
            <tr key={name}>
              <th scope="row">
                {name}
                <small>{detail}</small>
              </th>
              <td>{before ?? "–"}</td>
              <td>{now ?? "–"}</td>
              <td>{status === "changed" ? <b>{STATUS[status]}</b> : STATUS[status]}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {children}
    </Panel>
  );
}
