import { lazy, StrictMode, Suspense } from "react";
import { createRoot } from "react-dom/client";
import "@fontsource-variable/instrument-sans";
import "@fontsource-variable/newsreader";
import "./theme.css";
import "./controls.css";
import "./figures.css";
import { App } from "./app";
import { ErrorBoundary } from "./error-boundary";
import { seekIsolation } from "./isolation";
import { isPublished, setupInAddress, sharedInAddress } from "./share/addresses";
import { showError } from "./state/store";
import { watchWindow } from "./state/window-events";
import { UpdateOffer } from "./update-offer";

const Viewer = lazy(() => import("./viewer/viewer"));
/** A link for a class waits this long for the reload that gives it every core. */
const SETUP_PATIENCE_MS = 3000;

async function followSetupLink(fragment: string): Promise<void> {
  const [{ openSetupLink }] = await Promise.all([import("./share/open-setup"), seekIsolation(SETUP_PATIENCE_MS)]);
  // From here on, a reload brings back the user's own work.
  history.replaceState(history.state, "", location.pathname);
  await openSetupLink(fragment);
}

// A viewer starts no library, and only a published site installs the service worker.
const shared = sharedInAddress();
if (!shared) {
  const setup = setupInAddress();
  watchWindow({ restore: setup === undefined });
  if (setup === undefined) seekIsolation();
  else followSetupLink(setup).catch(showError);
}

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    {shared ? (
      <ErrorBoundary>
        <Suspense>
          <Viewer shared={shared} />
        </Suspense>
      </ErrorBoundary>
    ) : (
      <App />
    )}
    {!isPublished() && <UpdateOffer />}
  </StrictMode>,
);
