import { serveSite } from "../src/offline/serve";
import type { SiteManifest } from "../src/offline/site-file";

/** `createServiceWorker` prepends it to this script. */
declare const SITE_MANIFEST: SiteManifest;

serveSite(SITE_MANIFEST);
