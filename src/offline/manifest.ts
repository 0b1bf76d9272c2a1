import { sha256 } from "@noble/hashes/sha2.js";
import type { SiteManifest } from "./site-file.ts";

/** The format of `fetch`'s `integrity` option and of a Content Security Policy. */
export function computeIntegrity(content: Uint8Array): string {
  return `sha256-${btoa(String.fromCharCode(...sha256(content)))}`;
}

/**
 * The service worker script for a site with these `contents`, by path. The manifest is part of the script, so any change
 * to the site changes the script, which browsers watch.
 */
export function createServiceWorker(
  runtime: string,
  contents: Record<string, Uint8Array>,
  strategy: SiteManifest["strategy"],
): string {
  const page = new TextDecoder().decode(contents["index.html"]);
  const files = Object.entries(contents)
    // The smallest first, so that the word vectors delay nothing.
    .sort(([, a], [, b]) => a.length - b.length)
    .map(([path, content]) => ({
      path,
      hash: computeIntegrity(content),
      first: path === "index.html" || page.includes(path),
    }));
  return `const SITE_MANIFEST = ${JSON.stringify({ files, strategy } satisfies SiteManifest)};\n${runtime}`;
}
