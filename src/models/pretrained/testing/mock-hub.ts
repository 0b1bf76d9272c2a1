import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { CheckpointFiles } from "../files";

const REVISION = "a".repeat(40);

/** What the hub answers at a path, for these repositories. */
export async function hubAnswer(
  repos: Record<string, CheckpointFiles>,
  path: string,
): Promise<{ status: number; body: Buffer }> {
  const [, name, kind, file] = /^(?:\/api\/models)?\/(.+?)\/(revision|tree|resolve)\/\w+\/?(.*)$/.exec(path) ?? [];
  const bytesOf = async (blob: Blob) => Buffer.from(await blob.arrayBuffer());
  const json = (value: unknown) => ({ status: 200, body: Buffer.from(JSON.stringify(value)) });
  if (!repos[name]) return { status: 401, body: Buffer.from("Invalid username or password.") };
  if (kind === "revision") return json({ id: name, sha: REVISION });
  if (kind === "resolve") return { status: 200, body: await bytesOf(repos[name][file]) };
  const entries = Object.entries(repos[name]).map(async ([path, blob]) => {
    const oid = createHash("sha1")
      .update(await bytesOf(blob))
      .digest("hex");
    return { type: "file", path, size: blob.size, oid };
  });
  return json(await Promise.all(entries));
}

/** A hub on loopback. While `cutting` is set, it ends each file of weights half-way. */
export async function startHub(repos: Record<string, CheckpointFiles>) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url as string, hub.url);
    hub.requests.push(pathname);
    const { status, body } = await hubAnswer(repos, pathname);
    const cut = hub.cutting && pathname.endsWith(".safetensors");
    response.writeHead(status).end(cut ? body.subarray(0, body.length >> 1) : body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const hub = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests: [] as string[],
    cutting: false,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  return hub;
}
