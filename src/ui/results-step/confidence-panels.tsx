import { lazy, type ReactNode, Suspense, useId } from "react";
import type { ConfidenceReport, Scope } from "../../lab/understand/types";
import { Facts } from "../common/facts";
import { counted, percent } from "../common/format";
import { Panel } from "../common/panel";
import { useLatest } from "../common/use-latest";
import { part } from "../state/parts";
import { select, useSelection } from "../state/selection";
import { amongSelected, calibrationCaption, points, tradeCaption } from "./captions";
import { isNarrowed, useScope } from "./store";

// Recharts is a large download, which the figures need not wait for.
const CalibrationPlot = lazy(async () => ({ default: (await import("./confidence-plots")).CalibrationPlot }));
const TradePlot = lazy(async () => ({ default: (await import("./confidence-plots")).TradePlot }));

const askForConfidence = (scope: Scope): Promise<ConfidenceReport> => part("understand").confidence(scope);

export function ConfidencePanels(): ReactNode {
  const answer = useLatest(useScope(), askForConfidence);
  const report = answer?.value;
  if (!report) return <p className="panel caption">{answer?.error ?? "Counting…"}</p>;
  if (report.rows === 0) return <p className="panel caption">No test text is selected.</p>;
  const among = isNarrowed(answer.question) ? amongSelected(report.rows) : "";
  return (
    <>
      <Threshold report={report} among={among} />
      <Panel title="Calibration" caption={among + calibrationCaption(report)}>
        <div className="plot">
          <Suspense>
            <CalibrationPlot bands={report.bands} />
          </Suspense>
        </div>
        <small>
          Each dot is the share of right answers among texts of like confidence, with its 95% interval. On the dashed
          line, the model is right as often as it says; under it, it is too sure. The mean gap (expected calibration
          error) is {points(report.gap, 1)} points.
        </small>
      </Panel>
    </>
  );
}

function Threshold({ report, among }: { report: ConfidenceReport; among: string }): ReactNode {
  const id = useId();
  const chosen = useSelection((state) => state.threshold);
  // Up to here, a threshold holds no text back.
  const lowest = Math.round(100 * report.bands[0].from);
  const step = Math.round(100 * (chosen ?? 0));
  const trade = report.trades[step];
  const heldBack = report.rows - trade.rows;
  const reset = chosen !== null && (
    <button type="button" className="link" onClick={() => select({ threshold: null })}>
      No threshold
    </button>
  );
  return (
    <Panel title="Answer only when sure" caption={among + tradeCaption(trade, report.trades[0])} tools={reset}>
      <div className="field">
        <label htmlFor={id}>Confidence threshold</label>
        <input
          id={id}
          type="range"
          min={Math.min(lowest, step || lowest)}
          max={99}
          value={step || lowest}
          aria-valuetext={chosen === null ? "none" : percent(chosen)}
          onChange={(event) => select({ threshold: event.target.valueAsNumber / 100 || null })}
        />
      </div>
      <Facts
        facts={{
          Threshold: chosen === null ? "None" : percent(chosen),
          Answered: percent(trade.coverage),
          Right: trade.rows > 0 ? percent(trade.accuracy.value, 1) : "–",
        }}
      />
      <div className="plot short">
        <Suspense>
          <TradePlot trades={report.trades} from={lowest / 100} threshold={chosen} />
        </Suspense>
      </div>
      <small>
        A threshold picked by looking at these test texts flatters a little: expect new texts to do no better. Raising
        it may also silence one class more than another. A file that you then score on the Use step has the verdict
        “unsure” on the rows under it.{" "}
        {heldBack > 0 && (
          <button
            type="button"
            className="link"
            onClick={() => select({ band: { from: 0, to: trade.threshold }, cell: null, onlyMistakes: false })}
          >
            Read the {counted(heldBack, "text")} held back
          </button>
        )}
      </small>
    </Panel>
  );
}
