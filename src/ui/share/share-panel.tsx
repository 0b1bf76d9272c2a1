import type { ReactNode } from "react";
import { Panel } from "../common/panel";
import type { PageModel } from "../state/store";
import { DialogButton } from "./dialog-button";
import { ShareForm } from "./share-form";

export function SharePanel({ model }: { model: PageModel }): ReactNode {
  return (
    <Panel
      title="Share"
      caption="Send the report and the model as a link, a file to host, a web site or a printout. Whoever gets it can try a sentence and score a file of their own, with nothing to set up."
    >
      <div className="buttons">
        <DialogButton label="Share or print…" className="primary" title="Share">
          <ShareForm key={model.id} model={model} />
        </DialogButton>
      </div>
    </Panel>
  );
}
