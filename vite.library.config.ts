import { defineConfig } from "vite";
import { privateTfjs } from "./scripts/private-tfjs.ts";

/** The package's export in a browser: it needs no other package, and no asset. */
export default defineConfig({
  publicDir: false,
  plugins: [privateTfjs()],
  build: {
    outDir: "dist/library",
    license: { fileName: "LICENSES.md" },
    lib: { entry: "src/library/load-model.ts", formats: ["es"], fileName: "browser" },
  },
});
