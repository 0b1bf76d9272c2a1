import { load } from "../state/loading";
import { followHistory } from "../state/navigation";
import { useLab } from "../state/store";
import { followPlace, lastPlace } from "./place";
import { DATABASE_NAME, refresh, refreshIfStored, startSaving, wouldLoseWork } from "./saving";
import { useLibrary } from "./store";

const ASKED = "asked to persist";

/** Firefox puts the question to the user, so it is asked once, when there is a first model to lose. */
function askToPersist(): void {
  const end = useLibrary.subscribe(({ works }) => {
    if (!works.some(({ subject, status }) => subject.kind === "model" && status === "saved")) return;
    end();
    if (!window.isSecureContext || localStorage.getItem(ASKED)) return;
    localStorage.setItem(ASKED, "yes");
    navigator.storage.persist();
  });
}

async function restore(): Promise<void> {
  const place = lastPlace();
  if (place && (place.data || place.model || place.comparisons.length > 0)) {
    useLab.setState({ restoring: true });
    await load("Bringing your work back", async () => (await import("./opening")).returnTo(place));
  }
  followHistory();
  useLab.setState({ restoring: false });
}

/** For a tab that is `returning`, as after a reload, it brings back what was on screen. */
export function startLibrary(returning: boolean): void {
  startSaving();
  askToPersist();
  new BroadcastChannel(DATABASE_NAME).onmessage = refresh;
  // Neither a closed tab nor storage that the browser empties sends any news.
  window.addEventListener("focus", () => useLibrary.getState().listing && refresh());
  window.addEventListener("beforeunload", (event) => wouldLoseWork() && event.preventDefault());
  refreshIfStored();
  if (returning) restore().then(followPlace);
  else followPlace();
}
