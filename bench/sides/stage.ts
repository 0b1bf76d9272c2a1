import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { build } from "vite";
import { ISOLATION_HEADERS } from "../../src/basics/site";
import { SITE_FOLDER } from "../../src/cli/site-folder";

const HERE = fileURLToPath(new URL(".", import.meta.url));
const BUNDLES = join(HERE, "../dist");
export const NODE_BUNDLE = join(BUNDLES, "node/node-process.js");

export type Runtime = "Chromium" | "Node";

export interface StageOptions {
  /** Where the lab and its JavaScript peers run. */
  runtimes: Runtime[];
  browserFlags: string[];
  /** For WebGPU in Node. */
  dawnFlags: string[];
}

/** What the sides share: a scratch folder, and a server on loopback. */
export interface Stage extends StageOptions {
  folder: string;
  /** The built site. Below it are `bench/`, the benchmark's own page, and `files/`, the scratch folder. */
  url: string;
  /** Every path asked for so far. */
  requests: string[];
  close(): Promise<void>;
}

/** The lab is timed as it ships, bundled: tsx would add a call to each closure that it makes. */
async function bundleSides(runtimes: Runtime[]): Promise<void> {
  const common = { configFile: false, root: HERE, publicDir: false, logLevel: "error" } as const;
  if (runtimes.includes("Chromium"))
    await build({
      ...common,
      base: "./",
      worker: { format: "es" },
      build: { outDir: join(BUNDLES, "browser"), emptyOutDir: true },
    });
  await build({
    ...common,
    build: { ssr: "node-process.ts", target: "node20", outDir: dirname(NODE_BUNDLE), emptyOutDir: true },
  });
}

export async function setStage(options: StageOptions): Promise<Stage> {
  await bundleSides(options.runtimes);
  const folder = await mkdtemp(join(tmpdir(), "sentiment-lab-bench-"));
  const routes = Object.entries({ "/bench/": join(BUNDLES, "browser"), "/files/": folder, "/": SITE_FOLDER }).map(
    ([prefix, root]) => ({ prefix, send: sirv(root, { dev: true }) }),
  );
  const requests: string[] = [];
  const server = createServer((request, response) => {
    const path = request.url ?? "/";
    const route = routes.find(({ prefix }) => path.startsWith(prefix));
    if (!route) return response.writeHead(404).end();
    requests.push(path);
    request.url = path.slice(route.prefix.length - 1);
    route.send(request, response.setHeaders(new Headers(ISOLATION_HEADERS)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    folder,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    requests,
    ...options,
    async close() {
      server.closeAllConnections();
      server.close();
      await rm(folder, { recursive: true });
    },
  };
}
