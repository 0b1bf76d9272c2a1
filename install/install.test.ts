// Installs the package as users do, in empty folders: `npm run test:install`, after a build.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { chromium } from "@playwright/test";
import { build, preview } from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { findChromium } from "../scripts/find-browsers";

const TEXTS = ["The phone is great 😍", "Awful, and late.", ""];
const SAMPLE = "node_modules/sentiment-lab/dist/site/generated/sample.csv";
const scratch = mkdtempSync(join(tmpdir(), "sentiment-lab-install-"));
afterAll(() => rmSync(scratch, { recursive: true }));

// Under Vitest and `npm run`, the environment is a test's, and leads to this repository's tools.
const { NODE_ENV, NODE_PATH, ...env } = process.env;
env.PATH = env.PATH.split(":")
  .filter((folder) => !folder.includes("node_modules"))
  .join(":");

async function run(cwd: string, command: string, ...args: string[]) {
  return (await promisify(execFile)(command, args, { cwd, env })).stdout;
}

async function packed() {
  const output = await run(".", "npm", "pack", "--ignore-scripts", "--silent", "--pack-destination", scratch);
  return join(scratch, output.trim().split("\n").at(-1));
}

/** A repository of its own, with the files as they are now, whether or not they have been committed. */
async function cloned() {
  const repository = join(scratch, "repository.git");
  await run(scratch, "git", "init", "--bare", repository);
  const git = (...args) => run(".", "git", `--git-dir=${repository}`, "--work-tree=.", ...args);
  await git("add", ".");
  await git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--no-gpg-sign", "-m", "Snapshot");
  return `git+${pathToFileURL(repository)}`;
}

async function openPage(address: string) {
  const browser = await chromium.launch({ executablePath: findChromium() });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(address);
  return page;
}

// The test starts npm without a shell, and ends a process group.
describe.skipIf(process.platform === "win32").each([
  { from: "npm pack", source: packed },
  { from: "a git URL", source: cloned },
])("from $from", ({ source }) => {
  const folder = mkdtempSync(join(scratch, "project-"));
  const lab = (...args) => run(folder, "npx", "--no", "sentiment-lab", ...args);
  let report: { accuracy: number };
  let expected: object[];

  beforeAll(async () => {
    await run(
      folder,
      "npm",
      "install",
      await source(),
      "--prefix=.",
      "--omit=optional",
      "--prefer-offline",
      "--no-audit",
    );
    const training = ["--model", "cnn", "--epochs", "1", "--backend", "cpu", "--threads", "2", "--out", "model.slab"];
    report = JSON.parse(await lab("train", SAMPLE, ...training, "--json"));
    writeFileSync(join(folder, "texts.txt"), TEXTS.map((text) => `${text}\n`).join(""));
    const lines = (await lab("predict", "model.slab", "texts.txt", "--lines")).trim().split("\n");
    expected = lines.map((line) =>
      JSON.parse(line, (_, value) => (typeof value === "number" ? expect.closeTo(value, 4) : value)),
    );
    cpSync("install/consumer", folder, { recursive: true });
    mkdirSync(join(folder, "public"));
    cpSync(join(folder, "model.slab"), join(folder, "public/model.slab"));
  }, 600_000);

  test("train works, with no other package installed", () => {
    expect(report.accuracy).toBeGreaterThan(0.6);
    expect(readdirSync(join(folder, "node_modules")).filter((name) => name[0] !== ".")).toEqual(["sentiment-lab"]);
  });

  test("npx sentiment-lab serves a page that opens the sample", async () => {
    const server = spawn("npx", ["--no", "--", "sentiment-lab", "--port", "0"], { cwd: folder, env, detached: true });
    onTestFinished(() => void process.kill(-server.pid));
    const page = await openPage(String(await once(server.stdout, "data")).trim());
    await page.getByRole("button", { name: "Try the sample" }).click();
    expect(await page.getByRole("heading", { name: "Sample reviews" }).innerText()).toBe("Sample reviews");
  });

  test("the export gives the command line's answers in a page that Vite built, and in Node", async () => {
    const site = { root: folder, logLevel: "error" } as const;
    await build(site);
    const server = await preview({ ...site, preview: { host: "127.0.0.1", port: 0 } });
    onTestFinished(() => server.close());
    const [address] = server.resolvedUrls.local;
    const page = await openPage(`${address}?${new URLSearchParams(TEXTS.map((text) => ["text", text]))}`);
    expect(expected).toHaveLength(TEXTS.length);
    expect(JSON.parse(await page.locator("output:not(:empty)").innerText())).toEqual(expected);

    const inNode = await run(folder, "node", "in-node.mjs", "model.slab", `${address}model.slab`, ...TEXTS);
    expect(JSON.parse(inNode)).toEqual(Array(6).fill(expected));
  });

  test.each([
    ["nodenext", "nodenext"],
    ["esnext", "bundler"],
  ])("its types check with module %s", async (module, resolution) => {
    cpSync(join(folder, "in-page.ts"), join(folder, "typed.mts"));
    const options = ["--noEmit", "--strict", "--module", module, "--moduleResolution", resolution];
    expect(await run(folder, resolve("node_modules/.bin/tsc"), ...options, "typed.mts")).toBe("");
  });
});
