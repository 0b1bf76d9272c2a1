export interface SiteFile {
  path: string;
  /** Of its content, as `fetch` takes it for `integrity`. */
  hash: string;
  /** True if a first screen needs it. */
  first: boolean;
}

export interface SiteManifest {
  files: SiteFile[];
  /** A published site is "network-first": a visitor who is online always gets the report that its host has now. */
  strategy: "cache-first" | "network-first";
}

/** What a page can ask of the service worker. To "take over" it answers only if it cannot. */
export type OfflineRequest = "keep everything" | "take over";
