import type { ReactNode } from "react";
import type { DataSummary } from "../../lab/session";
import { download } from "../common/download";
import { Facts } from "../common/facts";
import { count, counted, percent } from "../common/format";
import { Panel } from "../common/panel";
import { showError } from "../state/store";
import { inWorker } from "../state/worker";

function downloadSkipped(): void {
  inWorker((session) => session.skippedRowsFile()).then(download, showError);
}

export function RowAccount({ summary }: { summary: DataSummary }): ReactNode {
  const { rows, usable, skipped, skippedExamples, files } = summary;
  const left = rows - usable;
  const tools = left > 0 && (
    <button type="button" className="link" onClick={downloadSkipped}>
      Download the skipped rows
    </button>
  );
  const caption =
    left > 0 ? `${percent(left / rows)} of the rows are skipped, for these reasons.` : "Every row is used.";
  return (
    <Panel title="Rows" caption={caption} tools={tools}>
      <Facts facts={{ Read: count(rows), Used: count(usable), Skipped: count(left) }} />
      {Object.entries(skipped).map(([reason, total]) => {
        const examples = skippedExamples.filter((row) => row.reason === reason);
        return (
          <details key={reason} className="skipped">
            <summary>
              {counted(total, "row")}: {reason}
            </summary>
            <ul>
              {examples.map(({ file, line, cells }) => (
                <li key={`${file}:${line}`}>
                  <b>{files.length > 1 ? `${file}, line ${line}` : `Line ${line}`}</b> <bdi>{cells.join(" | ")}</bdi>
                </li>
              ))}
              {total > examples.length && <li>and {count(total - examples.length)} more, in the download</li>}
            </ul>
          </details>
        );
      })}
    </Panel>
  );
}
