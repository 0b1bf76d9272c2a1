import type { ReactNode } from "react";
import type { BackendSpeed, DeviceReport } from "../../lab/measure-device";
import { BACKEND_LABELS } from "../common/backend-labels";
import { count, duration } from "../common/format";
import { Panel } from "../common/panel";
import { FigureTable } from "./figure-table";

const EXAMPLE_ROWS = 10_000;

/** Speaks of the last model, which is the largest. */
function caption({ models, backends }: DeviceReport): string | undefined {
  const last = models.length - 1;
  const [best] = backends.filter(({ rates }) => last in rates).sort((a, b) => b.rates[last] - a.rates[last]);
  if (!best) return undefined;
  const pass = duration(EXAMPLE_ROWS / best.rates[last]);
  return `At best, the ${models[last]} model takes ${pass} for one pass over ${count(EXAMPLE_ROWS)} such texts, on ${BACKEND_LABELS[best.backend]}.`;
}

export function SpeedTable({ report }: { report: DeviceReport }): ReactNode {
  const { models, backends, peakGflops } = report;
  return (
    <Panel title="Training rows a second" caption={caption(report)}>
      <FigureTable label="Training speeds" columns={["Back end", ...models]}>
        {backends.map((speed) => (
          <SpeedRow key={`${speed.backend} ${speed.detail}`} speed={speed} models={models} />
        ))}
      </FigureTable>
      {peakGflops !== undefined && (
        <p className="caption">The CPU multiplies matrices at up to {count(peakGflops)} GFLOP/s.</p>
      )}
    </Panel>
  );
}

function SpeedRow({ speed, models }: { speed: BackendSpeed; models: string[] }): ReactNode {
  const { backend, detail, rates, problem } = speed;
  return (
    <tr>
      <th scope="row">
        <b>{BACKEND_LABELS[backend]}</b> <small>{detail}</small>
      </th>
      {models.slice(0, problem ? rates.length : undefined).map((name, model) => (
        <td key={name} className="number">
          {model in rates ? count(rates[model]) : "–"}
        </td>
      ))}
      {problem && <td colSpan={models.length - rates.length}>Not measured: {problem}.</td>}
    </tr>
  );
}
