import type { ReactNode } from "react";
import type { Comparison, CrossDomain } from "../../lab/session";
import { download } from "../common/download";
import { part } from "../state/parts";
import { showError } from "../state/store";

interface Props<Format extends string> {
  what: string;
  formats: Format[];
  make(format: Format): Promise<File>;
}

export function Downloads<Format extends string>({ what, formats, make }: Props<Format>): ReactNode {
  return (
    <small className="downloads">
      {what} as
      {formats.map((format) => (
        <button
          key={format}
          type="button"
          className="link"
          aria-label={`${what} as ${format}`}
          onClick={() => make(format).then(download, showError)}
        >
          {format}
        </button>
      ))}
    </small>
  );
}

const TABLE_FORMATS = { CSV: "csv", Markdown: "markdown", LaTeX: "latex" } as const;

export function TableDownloads({ of }: { of: Comparison | CrossDomain }): ReactNode {
  return (
    <Downloads
      what="Table"
      formats={["CSV", "Markdown", "LaTeX"]}
      make={(format) => part("compare").tableFile(of, TABLE_FORMATS[format])}
    />
  );
}
