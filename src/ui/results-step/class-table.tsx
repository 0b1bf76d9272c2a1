import type { ReactNode } from "react";
import type { Breakdown } from "../../lab/understand/types";
import { ClassName } from "../common/class-name";
import { count, score } from "../common/format";
import { Panel } from "../common/panel";
import { amongSelected, classCaption, rowsIn } from "./captions";

interface Props {
  evaluation: Breakdown;
  classes: string[];
  isNarrowed?: boolean;
}

export function ClassTable({ evaluation, classes, isNarrowed }: Props): ReactNode {
  const among = isNarrowed ? amongSelected(rowsIn(evaluation)) : "";
  return (
    <Panel title="Class by class" caption={among + classCaption(evaluation)}>
      <div className="scroll">
        <table className="table">
          <thead>
            <tr>
              <th scope="col">Class</th>
              {["Precision", "Recall", "F1", "Texts"].map((name) => (
                <th key={name} scope="col" className="number">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {evaluation.perClass.map(({ label, precision, recall, f1, support }) => (
              <tr key={label}>
                <th scope="row">
                  <ClassName classes={classes} name={label} />
                </th>
                <td className="number">{score(precision)}</td>
                <td className="number">{support > 0 ? score(recall) : "–"}</td>
                <td className="number">
                  <b>{score(f1)}</b>
                </td>
                <td className="number">{count(support)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Panel>
  );
}
