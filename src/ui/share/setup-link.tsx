import { type ReactNode, useMemo, useState } from "react";
import type { Catalog } from "../../lab/session";
import type { SetupRequest } from "../../lab/share/setup";
import { useLatest } from "../common/use-latest";
import { part } from "../state/parts";
import { changedSettings, chosenModel } from "../state/setup";
import { type LoadedData, useLab } from "../state/store";
import { describeSettings } from "../train-step/recipes";
import { setupAddress } from "./addresses";
import { DialogButton } from "./dialog-button";
import { LinkBox } from "./link-box";
import { TextField } from "./text-field";

const askLink = (request: SetupRequest): Promise<string> => part("share").setupLink(request);

/** A link that opens the lab with this data, model, settings and seed, ready to train. */
export function SetupLink(): ReactNode {
  const catalog = useLab((state) => state.catalog);
  const data = useLab((state) => state.data);
  return (
    <DialogButton label="Link for a class" title="A link to this set-up">
      {catalog && data && <SetupForm catalog={catalog} data={data} />}
    </DialogButton>
  );
}

function SetupForm({ catalog, data }: { catalog: Catalog; data: LoadedData }): ReactNode {
  const setup = useLab((state) => state.setup);
  const [typed, setTyped] = useState(data.address ?? "");
  const card = chosenModel(catalog, setup);
  const request = useMemo((): SetupRequest => {
    const source = data.isSample ? "sample" : /^https?:\/\/./i.test(typed.trim()) ? typed.trim() : null;
    const entry = { model: card.id, settings: changedSettings(setup, card.id) };
    // How the data is read names its files, columns and labels, so that stays here when the data does.
    const read = source ? data.options : {};
    return { data: source, plan: { kind: "run", entry, seed: setup.seed, testShare: setup.testShare, read } };
  }, [data, typed, card, setup]);
  const answer = useLatest(request, askLink);
  const changes = describeSettings(card, changedSettings(setup, card.id)) || "the default settings";
  return (
    <div className="stack">
      <p>
        Whoever opens it finds the lab ready to train <b>{card.name}</b> with {changes}, and seed {setup.seed}
        {request.data === "sample" && ", on the sample"}. The link holds no rows, and starts nothing by itself.
      </p>
      {!data.isSample && (
        <TextField
          label="Address of the data"
          hint="Its host must let other sites read it (CORS). Without an address, each person opens the file themselves."
          type="url"
          placeholder="https://…"
          value={typed}
          onChange={setTyped}
        />
      )}
      {setup.vectorFile && <p className="note">Your file of word vectors is not in the link: hand it out too.</p>}
      {answer?.error && <p className="problem">{answer.error}</p>}
      {answer?.value && <LinkBox link={setupAddress(answer.value)} />}
    </div>
  );
}
