import { lazy, type ReactNode, Suspense, useEffect } from "react";
import { download } from "../common/download";
import { ErrorBoundary } from "../error-boundary";
import { Messages } from "../messages";
import { ReportView } from "../report/report-view";
import { isPublished, type Shared } from "../share/addresses";
import { useLab } from "../state/store";
import { ModelCard } from "./model-card";
import { openShared, useViewer } from "./store";
import "./viewer.css";

const ModelTools = lazy(() => import("./model-tools"));

function start(shared: Shared): void {
  // Another link, pasted over this one, changes only the fragment.
  window.onhashchange = () => location.reload();
  // A file that misses the drop zone must not take the page's place.
  window.ondragover = window.ondrop = (event) => !event.dataTransfer?.types.includes("Files");
  openShared(shared);
}

/** At the top of the screen, so that a phone's keyboard does not cover the answer under it. */
function goToTextBox(): void {
  const box = document.querySelector("textarea");
  box?.focus({ preventScroll: true });
  box?.scrollIntoView();
}

/** What someone sees who was only sent a link. A published site has no lab behind it to go to. */
export default function Viewer({ shared }: { shared: Shared }): ReactNode {
  useEffect(() => start(shared), [shared]);
  return (
    <>
      <header className="top-bar viewer-bar">
        <span className="brand">
          <img src="icon.svg" alt="" width={24} height={24} />
          Sentiment Lab
        </span>
        {!isPublished() && <a href="./">Make your own</a>}
      </header>
      <Messages />
      <main className="viewer">
        <ErrorBoundary>
          <Contents />
        </ErrorBoundary>
      </main>
    </>
  );
}

function Contents(): ReactNode {
  const { page, card, host, loading, problem } = useViewer();
  const model = useLab((state) => state.model);
  return (
    <>
      <header className="step-heading">
        <div>
          <h1 dir="auto">{page?.title ?? (problem ? "This cannot be opened" : "Opening…")}</h1>
          {page && <title>{`${page.title} · Sentiment Lab`}</title>}
          {page && (
            <p>
              Written and measured by whoever shared it{host && `, and fetched from ${host}`}.
              {model && <span className="on-screen"> What you type or drop here stays on your device.</span>}
            </p>
          )}
        </div>
        {page && (
          <div className="buttons on-screen">
            {model && page.trends && (
              <button type="button" className="primary" onClick={goToTextBox}>
                Try the model
              </button>
            )}
            <button type="button" onClick={() => window.print()}>
              Print
            </button>
          </div>
        )}
      </header>
      {problem && (
        <div className="note viewer-problem" role="alert">
          <p>{problem.message}</p>
          {problem.action && (
            <button type="button" onClick={problem.action.run}>
              {problem.action.label}
            </button>
          )}
        </div>
      )}
      {page?.trends && <ReportView report={page.trends} />}
      {loading && <progress className="on-screen" aria-label="Loading" value={loading.share ?? undefined} />}
      <Suspense>{model && <ModelTools model={model} />}</Suspense>
      {card && (
        <ModelCard card={card} behindReport={Boolean(page?.trends)}>
          {model && (
            <button type="button" className="on-screen" onClick={() => download(model.file)}>
              Download the model
            </button>
          )}
        </ModelCard>
      )}
    </>
  );
}
