import { type ReactNode, useState } from "react";
import { download } from "../common/download";
import { lengthAdvice } from "./link-limits";

const THIS_COMPUTER = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** A finished link, ways to take it, and where it will not work. */
export function LinkBox({ link }: { link: string }): ReactNode {
  const [copied, setCopied] = useState<string>();
  const copy = (): Promise<void> => navigator.clipboard.writeText(link).then(() => setCopied(link));
  return (
    <div className="link-box">
      <input aria-label="Link" readOnly value={link} onFocus={({ target }) => target.select()} />
      <div className="buttons">
        {isSecureContext && (
          <button type="button" className="primary" onClick={copy}>
            <span aria-live="polite">{copied === link ? "Copied" : "Copy the link"}</span>
          </button>
        )}
        <button type="button" onClick={() => download(new File([link], "link.txt", { type: "text/plain" }))}>
          Save as a text file
        </button>
        <a href={link} target="_blank" rel="noreferrer">
          Open it in a new tab
        </a>
      </div>
      <p className="caption">{lengthAdvice(link.length)}</p>
      {THIS_COMPUTER.test(location.hostname) && (
        <p className="note">
          This lab runs on your own computer, so its links open nowhere else. For other people, make the link in a lab
          that is on the web.
        </p>
      )}
    </div>
  );
}
