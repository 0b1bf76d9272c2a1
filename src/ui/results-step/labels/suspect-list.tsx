import { type ReactNode, useMemo } from "react";
import type { Correction, Suspect, Suspects } from "../../../lab/understand/types";
import { CheckField } from "../../common/check-field";
import { counted, quoted } from "../../common/format";
import { useLatest } from "../../common/use-latest";
import { part } from "../../state/parts";
import { select, useSelection } from "../../state/selection";
import type { PageModel } from "../../state/store";
import { cellName } from "../captions";
import { Pager } from "../pager";
import { changeCheck, isSameRow, type LabelCheck } from "./store";
import { SuspectRow } from "./suspect-row";

const PAGE_SIZE = 8;

interface Props {
  model: PageModel;
  check: LabelCheck;
  result: Suspects;
  corrections: Correction[];
}

async function askForMatches({ search, suspects }: { search: string; suspects: Suspect[] }): Promise<Suspect[]> {
  const rows = Int32Array.from(suspects, ({ row }) => row);
  const found = new Set(await part("understand").rowsWith(search, rows));
  return suspects.filter(({ row }) => found.has(row));
}

/** Of the shared selection, a cell and a search apply. The rest of it describes only test texts. */
export function SuspectList({
  model,
  check: { subject, offset, withTestRows },
  result,
  corrections,
}: Props): ReactNode {
  const { cell, search } = useSelection();
  const question = useMemo(() => ({ search, suspects: result.suspects }), [search, result]);
  const matches = useLatest(question, askForMatches)?.value ?? [];
  const names = model.report.evaluation.classes;
  const listed = (search.trim() ? matches : result.suspects).filter(
    ({ isTestRow, given, suggested }) =>
      (withTestRows || !isTestRow) && (!cell || (given === names[cell.truth] && suggested === names[cell.predicted])),
  );
  const filters = [cell && cellName(cell, names), search.trim() && `with ${quoted(search)}`].filter(Boolean);
  const start = offset < listed.length ? offset : 0;
  return (
    <>
      {filters.length > 0 && (
        <p className="note">
          Narrowed by your selection to {counted(listed.length, "row")}: {filters.join(", ")}.
          <button type="button" className="link" onClick={() => select({ cell: null, search: "" })}>
            Show all
          </button>
        </p>
      )}
      <ul className="suspects">
        {listed.slice(start, start + PAGE_SIZE).map((suspect) => (
          <SuspectRow
            key={suspect.row}
            suspect={suspect}
            classes={model.classes}
            labels={result.labels}
            corrected={corrections.find((correction) => isSameRow(correction, suspect.mark))?.label}
          />
        ))}
      </ul>
      <Pager
        offset={start}
        size={PAGE_SIZE}
        total={listed.length}
        onTurn={(to) => changeCheck(subject, { offset: to })}
      />
      <CheckField
        label="List test rows too"
        hint="Their corrections go into the downloaded file, and change no score here."
        value={withTestRows}
        onChange={(wanted) => changeCheck(subject, { withTestRows: wanted, offset: 0 })}
      />
    </>
  );
}
