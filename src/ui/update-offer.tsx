import { type ReactNode, useEffect, useState } from "react";
import type { OfflineRequest } from "../offline/site-file";
import { useLab } from "./state/store";

const MESSAGES = {
  offered: "A new version of Sentiment Lab is ready.",
  blocked: "A new version of Sentiment Lab is ready. Close its other tabs first, as they use this one.",
  // Chromium waits for the old service worker to stop, which now and then takes minutes.
  accepted: "This page will reload as soon as the browser has switched to the new version.",
};

/** Tells of a new version once it is downloaded whole. The browser looks for one at each visit; this, at each return. */
async function watchForUpdate(onWaiting: (worker: ServiceWorker) => void): Promise<void> {
  const registration = await navigator.serviceWorker.ready;
  const tell = (): unknown => registration.waiting && onWaiting(registration.waiting);
  const follow = (): void => registration.installing?.addEventListener("statechange", tell);
  registration.addEventListener("updatefound", follow);
  follow();
  tell();
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
}

/** Offers a reload into a new version of the site, but not while the lab is at work or has something else to say. */
export function UpdateOffer(): ReactNode {
  const [waiting, setWaiting] = useState<ServiceWorker>();
  const [stage, setStage] = useState<keyof typeof MESSAGES>("offered");
  const idle = useLab(({ run, loading, notice }) => !run && !loading && !notice);
  useEffect(() => {
    if ("serviceWorker" in navigator) watchForUpdate(setWaiting);
  }, []);
  if (!waiting || !idle) return null;

  const update = (): void => {
    setStage("accepted");
    navigator.serviceWorker.oncontrollerchange = () => location.reload();
    navigator.serviceWorker.onmessage = () => setStage("blocked");
    // After a forced reload no worker serves this page, and the new one takes over by itself.
    if (waiting.state === "installed") waiting.postMessage("take over" satisfies OfflineRequest);
    else location.reload();
  };
  return (
    <div className="messages">
      <div className="message" role="status">
        <p>{MESSAGES[stage]}</p>
        <button type="button" onClick={update}>
          Reload
        </button>
        <button type="button" disabled={stage === "accepted"} onClick={() => setWaiting(undefined)}>
          Later
        </button>
      </div>
    </div>
  );
}
