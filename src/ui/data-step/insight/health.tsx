import type { ReactNode } from "react";
import type { DataProfile, RowChecks, VectorCoverage } from "../../../lab/session";
import { Panel } from "../../common/panel";
import { ask, type Fresh, type Subject, useFresh } from "./ask";
import { type Check, COVERAGE_TITLE, coverageCheck, healthCaption } from "./checks";
import { Pending } from "./pending";
import type { ShowRows } from "./rows";
import "./health.css";

/** The first call downloads the word vectors, so only a panel that is on screen makes it. */
export const askForCoverage = ({ settings }: Subject): Promise<VectorCoverage> => ask("coverage", settings);

interface Props {
  subject: Subject;
  /** The lines that `profile` and `checks` have given so far. */
  found: Check[];
  profile: Fresh<DataProfile>;
  checks: Fresh<RowChecks>;
  onShowRows: ShowRows;
}

export function Health({ subject, found, profile, checks, onShowRows }: Props): ReactNode {
  const coverage = useFresh(subject, askForCoverage);
  const lines = coverage.value
    ? [...found, coverageCheck(coverage.value.uncovered, subject.data.summary.usable)]
    : found;
  const unfinished = [
    { title: "Rows", answer: checks, doing: "Looking for repeats, conflicts and cut texts" },
    { title: "Tokens", answer: profile, doing: "Reading the texts" },
    { title: COVERAGE_TITLE, answer: coverage, doing: "Loading the vectors (8 MB) and looking words up" },
  ].filter(({ answer }) => !answer.value);
  return (
    <Panel title="Health check" caption={unfinished.length > 0 ? "Not every check is in yet." : healthCaption(lines)}>
      <ul className="checks">
        {lines.map(({ title, tone, message, filter }) => (
          <li key={title}>
            <span className={`check-mark ${tone}`} role="img" aria-label={tone} />
            <h3>{title}</h3>
            <p>{message}</p>
            {filter && (
              <button type="button" className="link" onClick={() => onShowRows(filter)}>
                Show the rows
              </button>
            )}
          </li>
        ))}
        {unfinished.map(({ title, ...pending }) => (
          <li key={title}>
            <span className="check-mark" />
            <h3>{title}</h3>
            <p>
              <Pending {...pending} />
            </p>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
