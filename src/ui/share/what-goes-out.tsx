import { type ReactNode, useId, useMemo, useState } from "react";
import type { TrendReport } from "../../lab/report/types";
import type { Outgoing, SharedPage } from "../../lab/share/page";
import type { FoundTerms } from "../../lab/share/vocabulary";
import { count, counted, quoted } from "../common/format";
import { useLatest } from "../common/use-latest";
import { part } from "../state/parts";
import type { PageModel } from "../state/store";
import { TextField } from "./text-field";

type Whose = "link" | "file";

interface Props {
  model: PageModel;
  outgoing: Outgoing;
  /** Which model's vocabulary goes out, if any. */
  terms: Whose | null;
}

const askPage = (outgoing: Outgoing): Promise<SharedPage> => part("share").page(outgoing);
const askTerms = ({ of, query }: { of: Whose; query: string }): Promise<FoundTerms> =>
  part("share").findTerms(of, query);
const listed = (names: string[]): string => names.map(quoted).join(", ");

/** It lists the page as the worker will send it, and not as the form asks for it. */
export function WhatGoesOut({ model, outgoing, terms }: Props): ReactNode {
  const page = useLatest(outgoing, askPage)?.value;
  const id = useId();
  const schema = model.report.inputSchema;
  return (
    <section className="goes-out" aria-labelledby={id}>
      <h3 id={id}>What goes out</h3>
      <ul>
        <li>The title, the model’s test scores, and its classes: {listed(model.classes)}.</li>
        {page?.trends ? (
          <ReportItems report={page.trends} />
        ) : (
          page && <li>No report yet: score a file on this step to add one.</li>
        )}
        {terms && <li>The model’s settings, weights and vocabulary, and sums over many rows for the drift check.</li>}
        {terms && schema && (
          <li>
            The names of the columns that it reads
            {schema.labelMapping.length > 0 && ", and the labels that you renamed or dropped"}:{" "}
            {listed(
              [
                ...schema.textColumns,
                schema.labelColumn,
                schema.groupColumn ?? [],
                ...schema.labelMapping.map(([value]) => value),
              ].flat(),
            )}
            .
          </li>
        )}
        <li>
          <b>Not</b> your file’s name, nor{" "}
          {page?.trends?.spikes.some(({ texts }) => texts.length) ? "its other" : "its"} rows.
        </li>
      </ul>
      {terms && <Vocabulary of={terms} />}
    </section>
  );
}

function ReportItems({ report }: { report: TrendReport }): ReactNode {
  const { groups, groupColumn, keywords, events, spikes } = report;
  const named = { [`Groups by ${quoted(groupColumn ?? "")}`]: groups, Keywords: keywords, Events: events };
  const own = [...new Set(spikes.flatMap(({ phrases, texts }) => [...phrases.map(({ phrase }) => phrase), ...texts]))];
  return (
    <>
      <li>The report’s counts, shares and findings.</li>
      {Object.entries(named).map(
        ([kind, list]) =>
          list.length > 0 && (
            <li key={kind}>
              {kind}: {listed(list.map(({ name }) => name))}.
            </li>
          ),
      )}
      {own.length > 0 && (
        <li>
          <details>
            <summary>{counted(own.length, "text or phrase", "texts and phrases")} from your file</summary>
            <Terms label="Your texts and phrases" terms={own} />
          </details>
        </li>
      )}
    </>
  );
}

function Vocabulary({ of }: { of: Whose }): ReactNode {
  const [query, setQuery] = useState("");
  const answer = useLatest(
    useMemo(() => ({ of, query }), [of, query]),
    askTerms,
  );
  const found = answer?.value;
  return (
    <>
      <TextField
        label="Search the vocabulary"
        type="search"
        hint={
          of === "link"
            ? "Only terms that two training texts or more have. A dot marks the edge of a word."
            : "Terms that two training texts have, names too, and public English words. A model from version 0.2.0 or earlier can have any training word. A dot marks the edge of a word."
        }
        value={query}
        onChange={setQuery}
      />
      <p className={answer?.error ? "problem" : "caption"} role="status">
        {answer?.error}
        {found && (answer.question.query.trim() ? `${count(found.matches)} of ` : "")}
        {found &&
          `${counted(found.total, "term")}${found.terms.length < found.matches ? `, of which ${found.terms.length} are shown` : ""}.`}
      </p>
      {found && found.terms.length > 0 && <Terms label="Vocabulary" terms={found.terms} />}
    </>
  );
}

function Terms({ label, terms }: { label: string; terms: string[] }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <ul className="shared-terms" aria-label={label} tabIndex={0}>
      {terms.map((term) => (
        <li key={term} dir="auto">
          {term}
        </li>
      ))}
    </ul>
  );
}
