// Runs the built command, as a user would: build first with `npm run build`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { bin } from "../../package.json";

const folder = mkdtempSync(join(tmpdir(), "sentiment-lab-"));
const inFolder = (name) => join(folder, name);

function start(args: string[], input = "") {
  const child = spawn(process.execPath, [resolve(bin["sentiment-lab"]), ...args], { cwd: folder });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  child.stdin.end(input);
  onTestFinished(() => void child.kill("SIGKILL"));
  return { child, output, ended: once(child, "close").then(([status]) => ({ status, ...output })) };
}

async function succeed(args: string[], input?: string) {
  const { status, stdout, stderr } = await start(args, input).ended;
  expect(status, stderr).toBe(0);
  return stdout;
}
const json = async (...args) => JSON.parse(await succeed([...args, "--json"]));

const sample = readFileSync("dist/site/generated/sample.csv", "utf8");
writeFileSync(inFolder("sample.csv"), sample);
writeFileSync(inFolder("few.csv"), sample.split("\n").slice(0, 300).join("\n"));
afterAll(() => rmSync(folder, { recursive: true }));

test("inspect finds the sample's columns and classes", async () => {
  expect(await json("inspect", "sample.csv")).toMatchObject({
    rows: 3000,
    usable: 3000,
    textColumn: "text",
    labelColumn: "label",
    classes: { negative: 1500, positive: 1500 },
  });
});

describe.each([
  { model: "linear", flags: [], floor: 0.78 },
  { model: "bilstm", flags: ["--epochs", "1", "--backend", "cpu", "--threads", "1"], floor: 0.58 },
])("$model", ({ model, flags, floor }) => {
  const file = `${model}.slab`;

  test("trains, and reports scores that follow from its confusion matrix", async () => {
    const report = await json("train", "sample.csv", "--model", model, "--out", file, ...flags);
    expect(report).toMatchObject({ model, backend: "cpu", classes: ["negative", "positive"] });
    const [[a, b], [c, d]] = report.confusion;
    expect(a + b + c + d).toBe(report.rows.test);
    expect(report.accuracy).toBeCloseTo((a + d) / report.rows.test, 9);
    expect(report.macroF1).toBeCloseTo(a / (2 * a + b + c) + d / (2 * d + b + c), 9);
    expect(report.accuracy).toBeGreaterThan(floor);
    for (const field of ["parameters", "seconds", "rowsPerSecond"]) expect(report[field]).toBeGreaterThan(0);
  });

  test("predict and explain agree on a text, from the saved file", async () => {
    const text = "The phone is great and I love it 😍";
    const lines = await succeed(["predict", file, "-", "--json"], `text\n${text}\nAwful service and the worst food\n`);
    const [liked, disliked] = lines
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(liked.probabilities.positive).toBeGreaterThan(disliked.probabilities.positive);

    const explanation = await json("explain", file, text);
    expect(explanation.label).toBe(liked.label);
    expect(explanation.probabilities.positive).toBeCloseTo(liked.probabilities.positive, 4);
    expect(explanation.tokens.map(({ start, end }) => text.slice(start, end))).toEqual(text.split(" "));
    expect(explanation.fit).toBeGreaterThan(0.2);
    expect(explanation.fit).toBeLessThanOrEqual(1);

    const against = await json("explain", file, text, "--class", "negative");
    expect(against.label).toBe("negative");
    expect(against.tokens.find((token) => token.text === "great").weight).toBeLessThan(0);
  });
});

test("predict --out writes the format that the extension names, and leaves no file after an error", async () => {
  const text = "=great, @shop (really)";
  await succeed(["predict", "linear.slab", "-", "--out", "scored.jsonl"], `id,text\n007,"${text}"\n`);
  expect(JSON.parse(readFileSync(inFolder("scored.jsonl"), "utf8"))).toMatchObject({
    id: "007",
    text,
    predicted_label: "positive",
    probability_positive: expect.any(Number),
  });
  const tooLong = await start(["predict", "linear.slab", "-", "--out", "long.xlsx"], "good ".repeat(7000)).ended;
  expect(tooLong).toMatchObject({ status: 2, stderr: expect.stringContaining("32,767 characters") });
  expect(readdirSync(folder).filter((name) => name.startsWith("long"))).toEqual([]);
});

test("predict and evaluate read a file with the columns and label mapping that the model was trained with", async () => {
  const rows = sample
    .split("\n")
    .slice(1, 200)
    .map((row, i) => `${i % 2 ? "fine" : "poor"} visit ${i},${row},${i % 2 ? 5 : 1}`);
  writeFileSync(inFolder("titles.csv"), ["title,text,label,source,stars", ...rows].join("\n"));
  const flags = ["--text", "title", "--label", "stars", "--rename", "1=bad", "--rename", "5=good"];
  await succeed(["train", "titles.csv", "--model", "linear", ...flags, "--out", "titles.slab"]);
  expect(await json("evaluate", "titles.slab", "titles.csv")).toMatchObject({ classes: ["bad", "good"], accuracy: 1 });
  const scored = await succeed(
    ["predict", "titles.slab", "-", "--json"],
    "title,text\nfine,poor poor food and a poor visit\n",
  );
  expect(JSON.parse(scored).label).toBe("good");
});

test("awkward class names survive in JSON, and reach the terminal without control characters", async () => {
  const names = ["10", "__proto__", "red\u001b[31m"];
  const rows = sample.split("\n").slice(1, -1);
  const relabelled = rows.map((row, i) => row.replace(/\w+,\w+$/, names[Math.floor(i / 1000)]));
  writeFileSync(inFolder("names.csv"), ["text,label", ...relabelled.filter((_, i) => i % 5 === 0)].join("\n"));

  const table = await succeed(["train", "names.csv", "--model", "linear", "--out", "names.slab"]);
  expect(table).toMatch(/Macro-F1 +0\.\d{3} +0\.\d{3} to 0\.\d{3}/);
  expect(table).toContain("red\\u001b[31m");
  expect(await succeed(["explain", "names.slab", "a good\u001b[2J film"])).not.toContain("\u001b");
  const { probabilities, label, predicted } = await json("explain", "names.slab", "the food and the service");
  expect(Object.keys(probabilities).sort()).toEqual(names);
  // The last third of the sample is about restaurants, and it is the predicted class that is explained.
  expect([predicted, label]).toEqual([names[2], names[2]]);
});

// Windows cannot deliver Ctrl-C to a child process.
test.skipIf(process.platform === "win32").each(["SIGINT", "SIGTERM"])(
  "%s ends training and saves a model",
  async (signal) => {
    const flags = ["--model", "lstm", "--backend", "cpu", "--epochs", "1000", "--set", "patience=1000", "--json"];
    const { child, output, ended } = start(["train", "few.csv", ...flags, "--out", `${signal}.slab`]);
    await expect.poll(() => output.stderr, { timeout: 50_000 }).toContain("validation loss");
    child.kill(signal);
    const { status, stdout } = await ended;
    expect([status, existsSync(inFolder(`${signal}.slab`))]).toEqual([0, true]);
    expect(JSON.parse(stdout)).toMatchObject({ endedBy: "user", settings: { epochs: 1000, patience: 1000 } });
  },
);

test("with no command it serves the page, isolated, and a second server says that the port is taken", async () => {
  const { output } = start(["--port", "0"]);
  await expect.poll(() => output.stdout, { timeout: 20_000 }).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\n$/);
  const address = new URL(output.stdout);
  const page = await fetch(address);
  expect(await page.text()).toContain("Sentiment Lab");
  expect(page.headers.get("Cross-Origin-Opener-Policy")).toBe("same-origin");
  expect(page.headers.get("Cross-Origin-Embedder-Policy")).toBe("require-corp");
  expect((await fetch(new URL("package.json", address))).status).toBe(404);
  expect(await start(["--port", address.port]).ended).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("already in use"),
  });
});

test.each([
  ["trian sample.csv", /Unknown command 'trian': did you mean train\?/],
  ["train", /Missing required argument/],
  ["train missing.csv", /missing\.csv/],
  ["train sample.csv --epochs 1.5", /--epochs.*whole number/],
  ["train sample.csv --backend tpu", /auto, cpu, webgpu/],
  ["train sample.csv --model gpt", /gpt.*bilstm/],
  ["train sample.csv --set patience", /key=value/],
  ["train sample.csv --set patiense=2", /patiense.*patience/],
  ["train sample.csv --set patience=often", /patience/],
  ["train few.csv --label stars", /stars/],
  ["train sample.csv --out nowhere/model.slab", /folder does not exist/],
  ["train sample.csv --out ./sample.csv", /the data file/],
  ["predict linear.slab few.csv --out scored.xls", /\.csv, \.xlsx, \.jsonl, \.parquet/],
  ["predict linear.slab few.csv --out few.csv", /the data file/],
  ["explain missing.slab good", /does not exist/],
  ["explain sample.csv good", /not a Sentiment Lab model/],
  ["explain linear.slab good --class neutral", /negative, positive/],
])("%s exits with 2 and one line", async (command, words) => {
  const { status, stdout, stderr } = await start(command.split(" ")).ended;
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(/^.+[.?]\n$/);
  expect(stderr).toMatch(words);
});
