import { type ReactNode, useMemo, useState } from "react";
import type { CheckpointFacts } from "../../../lab/session/encoders";
import { fileSize, quoted } from "../../common/format";
import { useLatest } from "../../common/use-latest";
import { part } from "../../state/parts";
import { useLab } from "../../state/store";
import { openClassifier, useShelfVersion } from "./actions";
import { CheckpointField } from "./checkpoint-field";
import { KeptCheckpoints } from "./kept-checkpoints";
import "./encoders.css";

const ask = ({ name }: { name?: string }): Promise<CheckpointFacts | string> => part("encoders").classifierFacts(name);

/** Opens a checkpoint that is already a classifier. It needs no data. */
export default function ReadyClassifier(): ReactNode {
  const [name, setName] = useState<string>();
  const version = useShelfVersion();
  const question = useMemo(() => ({ name, version }), [name, version]);
  const answer = useLatest(question, ask);
  const facts = typeof answer?.value === "object" ? answer.value : undefined;
  const hasData = useLab(({ data }) => data !== null);
  const busy = useLab(({ run, loading }) => run !== null || loading !== null) || answer?.question !== question;
  return (
    <div className="stack encoder">
      <p className="caption">
        Someone else has trained it, on other texts, so it may not suit yours.{" "}
        {hasData
          ? "If your labels have the same names as its answers, it is tested on the same rows as your own models."
          : "With no labelled data, there is no score to say how well it does."}
      </p>
      <CheckpointField
        name={name ?? facts?.name ?? ""}
        facts={facts}
        unknown={typeof answer?.value === "string"}
        onChange={setName}
      />
      {answer?.error && (
        <p className="problem" role="alert">
          {answer.error}
        </p>
      )}
      {facts && (
        <div className="buttons">
          <button type="button" disabled={busy} onClick={() => openClassifier(facts)}>
            {facts.downloadBytes ? `Download ${fileSize(facts.downloadBytes)} and use it` : "Use it"}
          </button>
          <small>It answers {facts.labels?.map(quoted).join(" or ")}.</small>
        </div>
      )}
      <KeptCheckpoints onChoose={setName} />
    </div>
  );
}
