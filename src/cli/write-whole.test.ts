// Runs the built command, as a user would: build first with `npm run build`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { bin } from "../../package.json";

const rows = readFileSync("dist/site/generated/sample.csv", "utf8").split("\n");
const TRAIN = ["train", "reviews.csv", "--model", "linear"];
let folder: string;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "sentiment-lab-"));
  writeFileSync(join(folder, "reviews.csv"), rows.slice(0, 100).join("\n"));
  writeFileSync(join(folder, "kept"), "the older file");
});
afterEach(() => rmSync(folder, { recursive: true }));

/** Runs the command where the shell's `script` has "$@". */
async function run(script: string, args: string[], nodeFlags: string[] = []) {
  const command = [process.execPath, ...nodeFlags, resolve(bin["sentiment-lab"]), ...args];
  const child = spawn("sh", ["-c", script, "sh", ...command], { cwd: folder });
  const [stdout, stderr] = [child.stdout, child.stderr].map(async (stream) => (await stream.toArray()).join(""));
  const [status, signal] = await once(child, "close");
  return { ending: status ?? signal, stdout: await stdout, stderr: await stderr };
}

function expectNoChange() {
  expect(readdirSync(folder).sort()).toEqual(["kept", "reviews.csv"]);
  expect(readFileSync(join(folder, "kept"), "utf8")).toBe("the older file");
}

/** Stands in for a disk so slow that a user has time to send these signals, a second apart, while it saves. */
function signalsWhileSaving(...signals: string[]) {
  const slowDisk = `import fs from "node:fs";
    fs.fsync = async () => {
      for (const signal of ${JSON.stringify(signals)}) {
        process.kill(process.pid, signal);
        await new Promise((resolve) => setTimeout(resolve, 1000));
      }
    };`;
  return ["--import", `data:text/javascript,${encodeURIComponent(slowDisk)}`];
}

describe.skipIf(process.platform === "win32")("on the command line", () => {
  // Like a disk that fills up, this limit of 512 bytes cuts one write short, and fails the next.
  const NO_ROOM = 'ulimit -f 1; exec "$@"';

  test.each(["--out", "--save-settings"])(
    "a full disk leaves the older file at %s, and gives the scores",
    async (flag) => {
      const { ending, stdout, stderr } = await run(NO_ROOM, [...TRAIN, flag, "kept"]);
      expect(stderr).toMatch(/cannot be saved as "kept", as files there may not be that large: give .*\.\n$/);
      expect(ending).toBe(2);
      expect(stdout).toMatch(/macro-F1/i);
      expectNoChange();
    },
  );

  test("results that a full disk cuts short are no success", async () => {
    const { ending, stderr } = await run(`${NO_ROOM} > scores.json`, [...TRAIN, "--json"]);
    expect(stderr).toContain("The results could not be written");
    expect(ending).toBe(1);
  });

  test.each([
    [["SIGINT", "SIGINT"], 130],
    [["SIGTERM", "SIGTERM"], 130],
    [["SIGHUP"], "SIGHUP"],
  ])("%j in mid-write leaves the older model, and nothing beside it", async (signals, expected) => {
    const { ending } = await run('exec "$@"', [...TRAIN, "--out", "kept"], signalsWhileSaving(...signals));
    expect(ending).toBe(expected);
    expectNoChange();
  });
});
