import { once } from "node:events";
import { existsSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { Command } from "commander";
import { ISOLATION_HEADERS } from "../basics/site";
import { InputError } from "../lab/inspect";
import { SITE_FOLDER } from "./site-folder";
import { print, tell } from "./terminal";
import { wholeNumber } from "./whole-number";

const LOOPBACK = "127.0.0.1";
const DEFAULT_PORT = 4780;

async function serve({ port }: { port: number }): Promise<void> {
  if (!existsSync(join(SITE_FOLDER, "index.html"))) {
    throw new InputError("The page has not been built: run npm run build first.");
  }
  const [{ createServer }, { default: sirv }] = await Promise.all([import("node:http"), import("sirv")]);
  // In `dev` mode sirv looks files up as they are asked for, so a rebuild does not bring the server down.
  const sendFile = sirv(SITE_FOLDER, { dev: true, etag: true });
  const server = createServer((request, response) => {
    response.setHeaders(new Headers(ISOLATION_HEADERS));
    sendFile(request, response);
  });
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === "EADDRINUSE" ? "is already in use" : `cannot be opened (${code})`;
    throw new InputError(`Port ${port} ${cause}: choose another with --port, or --port 0 for any free one.`);
  }
  print([`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`]);
  tell("Sentiment Lab is running: open that address in a browser. Ctrl-C stops it.");
}

export function addServeCommand(program: Command): void {
  program
    .command("serve")
    .description("serve the lab's page to this computer only, and print its address")
    .option("--port <number>", "the port, or 0 for any free one", wholeNumber(0, 65535), DEFAULT_PORT)
    .action(serve);
}
