import { type ReactNode, useState } from "react";
import type { DownloadFormat, TableDownload } from "../../lab/table-output";
import { messageOf } from "../state/store";
import { download } from "./download";
import "./table-download-buttons.css";

interface Props {
  /** The label of the workbook's button. */
  children: ReactNode;
  isPrimary?: boolean;
  createDownload(format: DownloadFormat): Promise<TableDownload>;
}

/** Downloads a table as a workbook, which keeps every cell unchanged, or as CSV. */
export function TableDownloadButtons({ children, isPrimary, createDownload }: Props): ReactNode {
  const [status, setStatus] = useState<{ message?: string; isBusy?: boolean; isError?: boolean }>({});
  async function startDownload(format: DownloadFormat): Promise<void> {
    if (status.isBusy) return;
    setStatus({ message: "Writing the file…", isBusy: true });
    try {
      const { file, notice } = await createDownload(format);
      download(file);
      setStatus({ message: notice });
    } catch (error) {
      setStatus({ message: messageOf(error), isError: true });
    }
  }
  return (
    <div className="table-download">
      <div className="buttons">
        <button type="button" className={isPrimary ? "primary" : undefined} onClick={() => startDownload("xlsx")}>
          {children} (.xlsx)
        </button>
        <button type="button" onClick={() => startDownload("csv")}>
          As CSV
        </button>
      </div>
      {status.message && (
        <small className={status.isError ? "problem" : undefined} role={status.isError ? "alert" : "status"}>
          {status.message}
        </small>
      )}
    </div>
  );
}
