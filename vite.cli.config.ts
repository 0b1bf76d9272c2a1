import { chmodSync, cpSync } from "node:fs";
import { defineConfig } from "vite";
import { privateTfjs } from "./scripts/private-tfjs.ts";

/** All that runs in Node: the command line, and the package's export there. */
export default defineConfig({
  publicDir: false,
  plugins: [
    privateTfjs(),
    {
      name: "make-runnable",
      writeBundle(): void {
        chmodSync("dist/cli/main.js", 0o755);
        // The command line reads the site's copy of the assets, and must find it even if the site is not built.
        cpSync("public", "dist/site", { recursive: true });
      },
    },
  ],
  // With every library bundled, an install fetches nothing but the optional WebGPU binary.
  ssr: { noExternal: true, external: ["webgpu"] },
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/cli",
    license: { fileName: "LICENSES.md" },
    rolldownOptions: {
      input: { main: "src/cli/main.ts", "kernel-thread": "src/cli/kernel-thread.ts", library: "src/library/node.ts" },
      // One flat folder, so that any chunk finds kernel-thread.js beside it.
      output: { entryFileNames: "[name].js", chunkFileNames: "[name]-[hash].js" },
    },
  },
});
