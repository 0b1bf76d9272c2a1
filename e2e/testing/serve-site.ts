import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { ISOLATION_HEADERS } from "../../src/basics/site";

const SUB_PATH = "/some/sub-path/";
export const SITE_FOLDER = process.env.SITE_FOLDER ?? "dist/site";

/** Serves the production build, or another folder, on loopback, under a sub-path and nowhere else. */
export async function serveSite(isolated: boolean, folder = SITE_FOLDER, headers: Record<string, string> = {}) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(SUB_PATH)) return response.writeHead(404).end();
    response.setHeaders(new Map(Object.entries({ ...(isolated && ISOLATION_HEADERS), ...headers })));
    request.url = request.url.slice(SUB_PATH.length - 1);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
