import { type ReactNode, useMemo, useState } from "react";
import type { MAX_TITLE_LENGTH, Outgoing } from "../../lab/share/page";
import { CheckField } from "../common/check-field";
import { Choice } from "../common/choice";
import { useReport } from "../report/store";
import type { PageModel } from "../state/store";
import { ByFile } from "./by-file";
import { ByLink, OnPaper } from "./by-link";
import { TextField } from "./text-field";

const LONGEST_TITLE: typeof MAX_TITLE_LENGTH = 80;

const WAYS = [
  { value: "link", label: "Link" },
  { value: "file", label: "Hosted file" },
  { value: "site", label: "Web site" },
  { value: "paper", label: "Print" },
] as const;

export function ShareForm({ model }: { model: PageModel }): ReactNode {
  const trends = useReport(({ report }) => report);
  const [way, setWay] = useState<(typeof WAYS)[number]["value"]>("link");
  const [title, setTitle] = useState("");
  const [withTexts, setWithTexts] = useState(false);
  const usualTitle = trends ? "Sentiment report" : "Text classifier";
  const outgoing = useMemo<Outgoing>(
    () => ({ title: title.trim() || usualTitle, trends, withTexts }),
    [title, usualTitle, trends, withTexts],
  );
  return (
    <div className="stack">
      <Choice label="How to share" options={[...WAYS]} value={way} onChange={setWay} />
      <div className="columns">
        <TextField label="Title" placeholder={usualTitle} maxLength={LONGEST_TITLE} value={title} onChange={setTitle} />
        {trends && (
          <CheckField
            label="Include texts from my file"
            hint="The example texts and phrases behind each spike, and groups of only a few rows."
            value={withTexts}
            onChange={setWithTexts}
          />
        )}
      </div>
      {way === "link" && <ByLink model={model} outgoing={outgoing} />}
      {way === "paper" && <OnPaper model={model} outgoing={outgoing} />}
      {(way === "file" || way === "site") && <ByFile key={way} way={way} model={model} outgoing={outgoing} />}
    </div>
  );
}
