import { type ReactNode, useState } from "react";
import type { Outgoing } from "../../lab/share/page";
import { CheckField } from "../common/check-field";
import { download } from "../common/download";
import { fileSize } from "../common/format";
import { part } from "../state/parts";
import { messageOf, type PageModel } from "../state/store";
import { modelAddress } from "./addresses";
import { LinkBox } from "./link-box";
import { TextField } from "./text-field";
import { WhatGoesOut } from "./what-goes-out";

interface Props {
  way: "file" | "site";
  model: PageModel;
  outgoing: Outgoing;
}

/** Their models keep terms that only one training text has, such as a phone number. */
const VERSIONS_WITH_PRIVATE_TERMS = ["0.1.0", "0.2.0"];

/** The whole model, as a file to host or within a site. */
export function ByFile({ way, model, outgoing }: Props): ReactNode {
  const [state, setState] = useState<{ busy?: boolean; error?: string }>({});
  const [accepted, setAccepted] = useState(false);
  const [address, setAddress] = useState("");
  const revealing = VERSIONS_WITH_PRIVATE_TERMS.includes(model.report.labVersion);
  const size = fileSize(model.file.size);

  async function save(): Promise<void> {
    setState({ busy: true });
    try {
      download(await part("share")[way === "file" ? "hostedFile" : "site"](outgoing));
      setState({});
    } catch (error) {
      setState({ error: messageOf(error) });
    }
  }

  return (
    <div className="columns">
      <div className="stack">
        <p>
          {way === "file"
            ? `The whole model (${size}) and the report in one file. Put it on a host that lets other sites read it (CORS), such as GitHub Pages or Hugging Face.`
            : `A zip of a web site with the whole model (${size}) and the report. Unzip it onto any static host, under any path: it needs nothing else, not even this lab.`}
        </p>
        {revealing && (
          <CheckField
            label="Share it, though parts of training texts can be read from it"
            hint="An earlier version of the lab trained this model, and kept words that only one text has, such as phone numbers. Training it again removes them."
            value={accepted}
            onChange={setAccepted}
          />
        )}
        <div className="buttons">
          <button type="button" className="primary" disabled={state.busy || (revealing && !accepted)} onClick={save}>
            {way === "file" ? "Download the file" : "Publish: download the site"}
          </button>
        </div>
        {state.busy && <progress aria-label="Packing" />}
        {state.error && (
          <p className="problem" role="alert">
            {state.error}
          </p>
        )}
        {way === "file" && (
          <TextField
            label="Address of the file, once it is hosted"
            type="url"
            placeholder="https://…/shared-model.slab"
            value={address}
            onChange={setAddress}
          />
        )}
        {/^https?:\/\/./i.test(address.trim()) && <LinkBox link={modelAddress(address.trim())} />}
      </div>
      <WhatGoesOut model={model} outgoing={outgoing} terms="file" />
    </div>
  );
}
