import { SERVICE_WORKER } from "../basics/site";
import type { OfflineRequest } from "../offline/site-file";

const SIGNS_OF_USE = ["pointerdown", "keydown", "dragenter", "paste", "input", "click"];
/** The first screen has its fonts and its first click by then. */
const KEEP_AFTER_MS = 2000;

async function register(): Promise<void> {
  await navigator.serviceWorker.register(SERVICE_WORKER);
  const registration = await navigator.serviceWorker.ready;
  const keep = (): void => registration.active?.postMessage("keep everything" satisfies OfflineRequest);
  setTimeout(keep, KEEP_AFTER_MS);
  window.addEventListener("online", keep);
}

/** Installs the service worker, which keeps the site for use offline. Resolves to false if that is not possible. */
export async function installServiceWorker(): Promise<boolean> {
  if (import.meta.env.DEV || !("serviceWorker" in navigator) || window.top !== window) return false;
  try {
    await register();
    return true;
  } catch (error) {
    console.info("The service worker was refused: no use offline, and perhaps one thread.", error);
    return false;
  }
}

/**
 * Installs the service worker, which also lets training use every core. For the cores it
 * reloads the page, if that loses nothing and takes no longer than `patienceMs`. It resolves if no reload is coming.
 */
export async function seekIsolation(patienceMs = 60_000): Promise<void> {
  const installed = installServiceWorker();

  // A page that came from a reload never reloads itself, so there can be no loop.
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (window.crossOriginIsolated || navigation?.type !== "navigate") return;

  const tooLate = new Promise<void>((resolve) => {
    setTimeout(resolve, patienceMs);
    for (const type of SIGNS_OF_USE) window.addEventListener(type, () => resolve(), { capture: true, once: true });
  });
  if (await Promise.race([installed, tooLate])) await new Promise(() => location.reload());
}
