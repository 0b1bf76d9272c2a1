/// <reference lib="webworker" />
import { CacheFirst } from "workbox-strategies";
import type { SiteFile } from "./site-file";

/** Background downloads wait for the page to have asked for nothing for this long. */
const QUIET_MS = 300;
/** Most files take less time than a round trip does. */
const FILES_AT_ONCE = 6;

/** One version's files. Each is kept under its hash, so versions share the cache, and a file that stays is fetched once. */
export class SiteCache {
  private readonly name: string;
  private readonly downloads = new Map<SiteFile, Promise<unknown>>();
  private pageRequests: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly files: SiteFile[],
    private readonly scope: string,
  ) {
    this.name = `sentiment-lab site ${scope}`;
  }

  find(url: string): SiteFile | undefined {
    const [address] = url.split(/[?#]/);
    const path = address === this.scope ? "index.html" : address.slice(this.scope.length);
    return address.startsWith(this.scope) ? this.files.find((file) => file.path === path) : undefined;
  }

  async respond(file: SiteFile, event: ExtendableEvent): Promise<Response> {
    // A download that is under way has a head start on a new one.
    await this.downloads.get(file);
    const [response, kept] = this.get(file, event, "auto");
    const quiet = kept.then(() => new Promise((resolve) => setTimeout(resolve, QUIET_MS)));
    this.pageRequests = Promise.all([this.pageRequests, quiet]).then(() => {});
    return response;
  }

  /** Rejects if a file cannot be had. If it only cannot be stored, the site still works online. */
  async keep(files: SiteFile[], event: ExtendableEvent): Promise<void> {
    await Promise.all(
      files.map(async (file) => {
        await this.downloads.get(file);
        const [response, kept] = this.get(file, event, "low");
        this.downloads.set(file, kept);
        if (!(await response).ok) throw new Error(`The site has no ${file.path}.`);
        await kept;
      }),
    );
  }

  /** A few at a time, and only while the page wants nothing, so that on a slow line the user always goes first. */
  async keepEverything(event: ExtendableEvent): Promise<void> {
    for (let done = 0; done < this.files.length; done += FILES_AT_ONCE) {
      for (let waited: unknown; waited !== this.pageRequests; await waited) waited = this.pageRequests;
      await this.keep(this.files.slice(done, done + FILES_AT_ONCE), event);
    }
  }

  async dropOtherVersions(): Promise<void> {
    const own = new Set(this.files.map((file) => this.keyOf(file)));
    const cache = await caches.open(this.name);
    for (const key of await cache.keys()) if (!own.has(key.url)) await cache.delete(key);
  }

  private keyOf({ path, hash }: SiteFile): string {
    return `${this.scope}${path}?${encodeURIComponent(hash)}`;
  }

  /** The second promise never rejects, and ends when the file is stored. */
  private get(file: SiteFile, event: ExtendableEvent, priority: RequestPriority): [Promise<Response>, Promise<void>] {
    const request = new Request(this.scope + file.path, {
      priority,
      // Only names under assets/ change with their content.
      cache: file.path.startsWith("assets/") ? "default" : "no-cache",
      // Another version's kernels would run, and give wrong numbers.
      integrity: file.path.endsWith(".wasm") ? file.hash : undefined,
    });
    const plugins = [{ cacheKeyWillBeUsed: async () => this.keyOf(file) }];
    const strategy = new CacheFirst({ cacheName: this.name, plugins, matchOptions: { ignoreVary: true } });
    const [response, kept] = strategy.handleAll({ request, event });
    return [response, kept.catch(() => {})];
  }
}
