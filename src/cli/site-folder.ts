import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const packageFolder = dirname(createRequire(import.meta.url).resolve("sentiment-lab/package.json"));

/** The built page, and with it the assets that the command line reads too. */
export const SITE_FOLDER = join(packageFolder, "dist", "site");
