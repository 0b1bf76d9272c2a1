/** The build writes this: a JSON list of the site's other files. */
export const SITE_FILES = "site-files.json";

/** The name of the `<meta>` tag by which a published site's page names its model. */
export const PUBLISHED_MODEL_TAG = "published-model";

export const SERVICE_WORKER = "service-worker.js";
/** The service worker's code without a site's manifest. Publishing prepends another manifest to it. */
export const SERVICE_WORKER_RUNTIME = "service-worker-runtime.js";

/** A link's size in characters, unless the user chooses another. */
export const USUAL_BUDGET = 24_000;

/** A page needs these to share memory between threads, and so to train on every core. */
export const ISOLATION_HEADERS = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};
