/// <reference lib="webworker" />
import { ISOLATION_HEADERS } from "../basics/site";
import { SiteCache } from "./site-cache";
import type { OfflineRequest, SiteManifest } from "./site-file";

declare const self: ServiceWorkerGlobalScope;

/** Threads need cross-origin isolation, and many hosts cannot set its headers. */
function isolate({ body, status, statusText, headers }: Response): Response {
  const isolated = new Response(body, { status, statusText, headers });
  for (const [name, value] of Object.entries(ISOLATION_HEADERS)) isolated.headers.set(name, value);
  return isolated;
}

/** Another tab may be in mid-run, and would lose its version's files. */
async function takeOverIfAlone(asker: ExtendableMessageEvent["source"]): Promise<void> {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (tabs.filter(({ url }) => url.startsWith(self.registration.scope)).length <= 1) await self.skipWaiting();
  else asker?.postMessage("other tabs are open");
}

/**
 * Serves one version of the site, from its cache where it can. A newer version waits until every tab of this one has
 * closed, or until the only tab asks for it.
 */
export function serveSite({ files, strategy }: SiteManifest): void {
  const cache = new SiteCache(files, self.registration.scope);

  self.addEventListener("install", (event) => {
    // A first visit waits on this for its threads. A new version must be whole, as the old one's files will go.
    const firstScreen = files.filter(({ first }) => first);
    event.waitUntil(self.registration.active ? cache.keepEverything(event) : cache.keep(firstScreen, event));
  });

  self.addEventListener("activate", (event) => {
    event.waitUntil(cache.dropOtherVersions().finally(() => self.clients.claim()));
  });

  self.addEventListener("fetch", (event) => {
    const file = event.request.method === "GET" ? cache.find(event.request.url) : undefined;
    if (!file) return;
    if (strategy === "network-first") {
      // A host may redirect index.html, and a navigation refuses a response that is marked as redirected.
      const readCache = (): Promise<Response> =>
        cache.respond(file, event).then((cached) => new Response(cached.body, cached));
      return event.respondWith(fetch(event.request).catch(readCache));
    }
    const startsContext = event.request.mode === "navigate" || event.request.destination === "worker";
    event.respondWith(cache.respond(file, event).then((response) => (startsContext ? isolate(response) : response)));
  });

  self.addEventListener("message", (event) => {
    const request: OfflineRequest = event.data;
    event.waitUntil(request === "take over" ? takeOverIfAlone(event.source) : cache.keepEverything(event));
  });
}
