import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { build, type Plugin } from "vite";
import { SERVICE_WORKER, SERVICE_WORKER_RUNTIME, SITE_FILES } from "../src/basics/site.ts";
import { computeIntegrity, createServiceWorker } from "../src/offline/manifest.ts";

/** Only the site's own scripts run. Data and models may be fetched from any address that the user gives. */
export function contentSecurityPolicy(): Plugin {
  return {
    name: "content-security-policy",
    apply: "build",
    transformIndexHtml: {
      order: "post",
      handler(html) {
        const inline = Array.from(html.matchAll(/<script>(.*?)<\/script>/gs), ([, code]) =>
          // The browser hashes the script after its parser has made every line break a line feed.
          computeIntegrity(Buffer.from(code.replaceAll("\r\n", "\n"))),
        );
        const policy = [
          "default-src 'self'",
          `script-src 'self' 'wasm-unsafe-eval' ${inline.map((hash) => `'${hash}'`).join(" ")}`,
          "style-src 'self' 'unsafe-inline'",
          "img-src 'self' data: blob:",
          "font-src 'self' data:",
          "connect-src http: https: blob: data:",
          "object-src 'none'",
          "base-uri 'none'",
          "form-action 'none'",
        ].join("; ");
        const tag = `<meta http-equiv="Content-Security-Policy" content="${policy}" />`;
        return html.replace('<meta charset="utf-8" />', `$&\n    ${tag}`);
      },
    },
  };
}

function pathsIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
    .filter((path) => path !== SITE_FILES && path !== SERVICE_WORKER)
    .sort();
}

/** Lists a built site's files, and builds the service worker that keeps them. */
export async function addServiceWorker(folder: string): Promise<void> {
  await build({
    configFile: false,
    publicDir: false,
    logLevel: "warn",
    define: { "process.env.NODE_ENV": '"production"' },
    build: {
      outDir: folder,
      emptyOutDir: false,
      lib: {
        entry: "workers/service-worker.ts",
        formats: ["iife"],
        name: "site",
        fileName: () => SERVICE_WORKER_RUNTIME,
      },
    },
  });
  const paths = pathsIn(folder);
  writeFileSync(join(folder, SITE_FILES), JSON.stringify(paths));
  const contents = Object.fromEntries([...paths, SITE_FILES].map((path) => [path, readFileSync(join(folder, path))]));
  const script = createServiceWorker(String(contents[SERVICE_WORKER_RUNTIME]), contents, "cache-first");
  writeFileSync(join(folder, SERVICE_WORKER), script);
}

export function serviceWorker(): Plugin {
  return { name: "service-worker", apply: "build", writeBundle: ({ dir }) => addServiceWorker(dir as string) };
}
