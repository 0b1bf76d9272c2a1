import type { ReactNode } from "react";
import { DISTILLED_ROWS } from "../../basics/distilling";
import type { BeforeAndAfter as AllFigures, Distilled, Figures } from "../../lab/distil/record";
import type { RunReport } from "../../lab/session";
import { count, counted, fileSize, score } from "../common/format";
import { Panel } from "../common/panel";
import { distilledSentence } from "./origin";
import "./distil.css";

interface Props {
  report: RunReport;
  distilled: Distilled;
  figures: AllFigures;
}

export function BeforeAndAfter({ report: { rows, training }, distilled, figures }: Props): ReactNode {
  return (
    <Panel title="Before and after distilling" caption={figures.conclusion}>
      <table className="table before-and-after">
        <thead>
          <tr>
            <th>Model</th>
            <th className="number">Size</th>
            <th className="number">Texts a second</th>
            <th className="number">Macro-F1 (95% interval)</th>
          </tr>
        </thead>
        <tbody>
          {DISTILLED_ROWS.map(([key, name]) => figures[key] && <Row key={key} name={name} {...figures[key]} />)}
        </tbody>
      </table>
      <p className="caption">
        Macro-F1 runs from 0 to 1 and counts every class alike; all are scored on the same{" "}
        {counted(rows.test, "test text")}. The student is the model now in use. “Untaught” is the same model, trained on
        the labelled texts only. {distilledSentence(distilled)} {training.notices?.join(" ")}
      </p>
    </Panel>
  );
}

function Row({ name, bytes, textsPerSecond, macroF1 }: Figures & { name: string }): ReactNode {
  return (
    <tr>
      <th scope="row">{name}</th>
      <td className="number">{fileSize(bytes)}</td>
      <td className="number">{textsPerSecond < 10 ? textsPerSecond.toFixed(1) : count(textsPerSecond)}</td>
      <td className="number">
        <b>{score(macroF1.value)}</b>
        <small>
          {score(macroF1.low)} to {score(macroF1.high)}
        </small>
      </td>
    </tr>
  );
}
