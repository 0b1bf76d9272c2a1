import { type ReactNode, useState } from "react";
import { FileButton } from "../common/file-button";
import { MODEL_EXTENSION, openSample, openUrl } from "../state/data-actions";

export const SAMPLE_CREDIT = "UCI Sentiment Labelled Sentences, Kotzias et al. 2015";

/** Every way in. Drops and pastes are caught on the whole window. */
export function Intake(): ReactNode {
  const [address, setAddress] = useState("");
  return (
    <div className="intake">
      <div className="drop-zone">
        <p>
          <b>Drop files here</b>, or paste cells from a spreadsheet
        </p>
        <small>CSV, Excel, JSON, Parquet or zip, with a column of texts and a column of labels</small>
        <div className="buttons">
          <FileButton className="primary">Choose files</FileButton>
          <button type="button" onClick={() => openSample()}>
            Try the sample
          </button>
        </div>
      </div>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          openUrl(address);
        }}
      >
        <input
          type="url"
          required
          pattern="[hH][tT][tT][pP][sS]?://.+"
          title="An address that starts with https:// or http://"
          aria-label="Address of a file"
          placeholder="https://… the address of a file"
          value={address}
          onChange={(event) => setAddress(event.target.value)}
        />
        <button type="submit">Fetch</button>
      </form>
      <small>
        Been here before?{" "}
        <FileButton className="link" accept={MODEL_EXTENSION}>
          Open a saved model
        </FileButton>
        <br />
        The sample is 3,000 short reviews: {SAMPLE_CREDIT}.
      </small>
    </div>
  );
}
