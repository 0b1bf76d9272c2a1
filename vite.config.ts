import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { contentSecurityPolicy, serviceWorker } from "./scripts/site-plugins.ts";
import { ISOLATION_HEADERS } from "./src/basics/site.ts";

export default defineConfig({
  // Relative URLs let the site work under any sub-path.
  base: "./",
  plugins: [react(), contentSecurityPolicy(), serviceWorker()],
  worker: { format: "es" },
  build: { outDir: "dist/site", rolldownOptions: { input: ["index.html", "speed.html"] } },
  server: { headers: ISOLATION_HEADERS },
  preview: { headers: ISOLATION_HEADERS },
});
