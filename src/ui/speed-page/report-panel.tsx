import { type ReactNode, useState } from "react";
import { version } from "../../../package.json";
import type { DeviceReport } from "../../lab/measure-device";
import { Panel } from "../common/panel";
import { formatReport } from "./report-text";

export function ReportPanel({ report }: { report: DeviceReport }): ReactNode {
  const text = formatReport(report, `Sentiment Lab ${version} in ${navigator.userAgent}`);
  const [isCopied, setIsCopied] = useState(false);
  const copyText = (): Promise<void> => navigator.clipboard.writeText(text).then(() => setIsCopied(true));
  const copyButton = isSecureContext && (
    <button type="button" onClick={copyText}>
      <span aria-live="polite">{isCopied ? "Copied" : "Copy the figures"}</span>
    </button>
  );
  return (
    <Panel title="Figures as text" caption="Markdown, for a bug report or a comparison of devices." tools={copyButton}>
      <textarea className="speed-text" aria-label="Figures" readOnly rows={8} wrap="off" value={text} />
    </Panel>
  );
}
