import type { ReactNode } from "react";
import type { ReportChoices } from "../../lab/report/choices";
import { counted, quoted } from "../common/format";
import { openWithOptions } from "../state/data-actions";
import { part } from "../state/parts";
import { train } from "../state/run-actions";
import { loadCatalog } from "../state/setup";
import { type LoadedData, type PageModel, readingOf, useLab } from "../state/store";
import { setUpRun } from "../train-step/recipes";
import { runScoringJob, type Scored, useScoring } from "./scoring";

async function retrain({ report, replay }: PageModel, scored: Scored, choices: ReportChoices): Promise<void> {
  const { data } = useLab.getState();
  // Labels may have been corrected since the model was trained, or the file scored.
  const own = scored.own && data && readingOf(data) === readingOf(scored.own) ? data : scored.own;
  const added = await runScoringJob("Collecting the labelled rows", () =>
    part("use").newRows(choices, own && { options: own.options, files: own.summary.files, date: own.summary.date }),
  );
  if (!added || !(await openWithOptions([...(own?.files ?? []), added.file], added.options))) return;
  setUpRun(await loadCatalog(), report, replay?.testShare);
  await train();
}

function splitInWords({ options, summary }: LoadedData): string {
  if (options.splitByDate) return "still split by date: the newest rows are the test";
  if (options.groupColumn !== undefined) return `still kept together by ${quoted(options.groupColumn)}`;
  return summary.files.some(({ role }) => role === "test") ? "and the same test file" : "on a new random split";
}

export function Retrain({ model }: { model: PageModel }): ReactNode {
  const { scored, analysis, busy } = useScoring();
  const isRunning = useLab((state) => state.run !== null);
  if (!scored || !analysis) return null;
  if (analysis.newLabelled === 0) {
    return <small>Retraining needs new texts with true labels: a model learns nothing from its own predictions.</small>;
  }
  const rows = counted(analysis.newLabelled, "labelled row");
  return (
    <div className="buttons">
      <button
        type="button"
        className={analysis.drift.verdict === "retrain" ? "primary" : undefined}
        disabled={isRunning || busy !== null}
        onClick={() => retrain(model, scored, analysis.choices)}
      >
        {scored.own ? `Retrain with ${rows} added` : `Train on these ${rows} alone`}
      </button>
      <small>
        {scored.own
          ? `With the same settings${model.report.distilled ? " but no teacher" : ""}, ${splitInWords(scored.own)}.`
          : "To add them to the model's own data instead, open that data and score this file again."}
      </small>
    </div>
  );
}
