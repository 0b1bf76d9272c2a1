import type { ReactNode } from "react";
import { UnsavedMessage } from "./library/unsaved-message";
import { useLab } from "./state/store";

/** Progress and errors float over the page, so what was on screen stays where it was. */
export function Messages(): ReactNode {
  const loading = useLab((state) => state.loading);
  const notice = useLab((state) => state.notice);
  return (
    <div className="messages">
      {loading && (
        <div className="message loading" role="status">
          <p>{loading.label}…</p>
          <progress aria-label={loading.label} value={loading.share ?? undefined} />
          {loading.cancel && (
            <button type="button" onClick={loading.cancel}>
              Cancel
            </button>
          )}
        </div>
      )}
      <UnsavedMessage />
      {notice && (
        <div className={`message ${notice.tone}`} role="alert">
          <p>{notice.message}</p>
          {notice.action && (
            <button type="button" onClick={notice.action.run}>
              {notice.action.label}
            </button>
          )}
          <button type="button" onClick={() => useLab.setState({ notice: null })}>
            Dismiss
          </button>
        </div>
      )}
    </div>
  );
}
