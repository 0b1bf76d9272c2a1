import { createHash } from "node:crypto";
import { mkdir, readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import type { Platform } from "../lab/platform";
import { writeWhole } from "./write-whole";

function getCachePath(key: string): string {
  const digest = createHash("sha256").update(key).digest("hex").slice(0, 16);
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "sentiment-lab", `kernels-${digest}.json`);
}

export const fileTuningCache: Platform["tuningCache"] = {
  load: (key) => readFile(getCachePath(key), "utf8"),
  async save(key, json) {
    const path = getCachePath(key);
    await mkdir(dirname(path), { recursive: true });
    await writeWhole(path, json);
  },
};
