import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { availableParallelism, cpus, loadavg, totalmem } from "node:os";
import { join } from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { version } from "../package.json";
import { SITE_FOLDER } from "../src/cli/site-folder";
import { InputError } from "../src/lab/inspect";
import { prepareCorpus } from "./corpus";
import { downloadEncoderFiles } from "./encoder-files";
import { type Findings, formatFindings, scoreboard, verdictOf } from "./report";
import { type Bench, type Budget, corporaOf } from "./section";
import { GPU_SECTIONS, SECTIONS } from "./sections";
import { withLabs } from "./sides/lab";
import { startPython } from "./sides/python";
import { setStage } from "./sides/stage";

interface Flags {
  data?: string;
  python?: string;
  only?: string[];
  rounds?: number;
  browser: boolean;
  dawnFlags?: string;
  json?: string;
  quick?: boolean;
  exhaustive?: boolean;
  download?: boolean;
  browserFlags?: string;
}

const USUAL_DATA = "../shared/data/splits";
const FULL = { rounds: 5, seconds: 0.18, scale: 1 };
const QUICK = { rounds: 1, seconds: 0.05, scale: 0.02 };

function sectionNames(list: string): string[] {
  const names = list.split(",");
  if (names.every((name) => Object.hasOwn(SECTIONS, name))) return names;
  throw new InvalidArgumentError(`Choose from ${Object.keys(SECTIONS).join(", ")}.`);
}

function parseRoundCount(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Expected a whole number of at least 1.");
}

function selectSections({ only, browser }: Flags): string[] {
  const available = Object.keys(browser ? SECTIONS : GPU_SECTIONS);
  const unavailable = only?.find((name) => !available.includes(name));
  if (!unavailable) return only ?? available;
  throw new InputError(
    `The section ${unavailable} needs Chromium: with --no-browser, choose from ${available.join(", ")}.`,
  );
}

/** The file of short texts, and perhaps one of long texts. */
function dataFiles(given: string[], folder = existsSync(USUAL_DATA) ? USUAL_DATA : undefined): string[] {
  const usual = folder
    ? ["airline", "clothing"].map((name) => join(folder, `${name}.train.csv`))
    : [join(SITE_FOLDER, "generated/sample.csv")];
  const files = given.length > 0 ? given : usual;
  const missing = files.find((file) => !existsSync(file));
  if (missing) throw new InputError(`There is no ${missing}: name a file with texts and labels, or see --help.`);
  return files;
}

async function describeRun(bench: Bench): Promise<string[]> {
  const { stage, python, budget, long } = bench;
  const labs = await withLabs(stage, async (sides) => {
    const described = [];
    for (const side of sides)
      described.push(`${side.name} ${side.version} (${(await side.jobs.describe("cpu")).detail})`);
    return described;
  });
  const data = corporaOf(bench).map(({ name, rows }) => `${name} (${rows.length.toLocaleString("en")} training rows)`);
  return [
    `${cpus()[0].model.trim()}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, ` +
      `${process.platform} ${process.arch}; load ${loadavg()[0].toFixed(1)} at the start`,
    `Sentiment Lab ${version} in ${labs.join(" and ")}`,
    (await python?.call("describe", {})) ??
      "No Python was given (--python), so the ratios to its libraries are left out",
    `Data: ${data.join(" and ")}${long ? "" : "; with no second file, the rows on long texts are left out"}`,
    budget.scale < 1
      ? "A quick run: it checks the benchmark, and its timings mean nothing"
      : `Ratios are medians over up to ${budget.rounds} interleaved rounds; a verdict goes by a row's worst figure`,
  ];
}

async function runSections(bench: Bench, only: string[], json?: string): Promise<void> {
  const about = await describeRun(bench);
  console.log(`# Benchmark\n\n${about.map((line) => `- ${line}.`).join("\n")}`);
  const sections: Record<string, Findings & { seconds: number }> = {};
  for (const name of only) {
    console.log(`\n## ${SECTIONS[name].title}\n`);
    const started = performance.now();
    const findings = await SECTIONS[name].run(bench).catch((error): Findings => {
      process.exitCode = 1;
      return { lines: [], notes: [`This section FAILED: ${error.message}`] };
    });
    const lines = findings.lines.map((line) => ({ ...line, verdict: verdictOf(line) }));
    sections[name] = { ...findings, lines, seconds: Math.round((performance.now() - started) / 1000) };
    console.log(`${formatFindings(findings)}\n\n(\`--only ${name}\`, ${sections[name].seconds} s)`);
    if (json) await writeFile(json, `${JSON.stringify({ about, sections }, null, 2)}\n`);
  }
  const missed = Object.entries(sections)
    .flatMap(([name, { lines }]) => lines.map((line) => ({ ...line, work: `${name}: ${line.work}` })))
    .filter((line) => ["SHORT", "unproven"].includes(verdictOf(line) ?? ""));
  if (missed.length > 0) console.log(`\n## Not reached\n\n${scoreboard(missed)}`);
}

async function main(given: string[], flags: Flags): Promise<void> {
  const [shortFile, longFile] = dataFiles(given, flags.data);
  const sections = selectSections(flags);
  const budget: Budget = { ...(flags.quick ? QUICK : FULL), exhaustive: flags.exhaustive ?? false };
  budget.rounds = flags.rounds ?? budget.rounds;
  if (flags.download) await downloadEncoderFiles();
  const program = flags.python ?? process.env.PYTHON;
  const python = program ? await startPython(program) : undefined;
  const stage = await setStage({
    runtimes: flags.browser ? ["Chromium", "Node"] : ["Node"],
    browserFlags: flags.browserFlags?.split(" ") ?? [],
    dawnFlags: flags.dawnFlags?.split(" ") ?? [],
  });
  try {
    const short = await prepareCorpus(shortFile, stage.folder);
    const long = longFile ? await prepareCorpus(longFile, stage.folder) : undefined;
    await runSections({ stage, budget, short, long, python }, sections, flags.json);
  } finally {
    python?.close();
    await stage.close();
  }
}

const command = new Command("npm run bench --")
  .description("Times the lab, in Chromium and in Node, against its peers. Prints Markdown.")
  .argument("[short]", "a file of short labelled texts; without any data, the sample is used")
  .argument("[long]", "a file of long ones")
  .option("--data <folder>", `holds airline.train.csv and clothing.train.csv (default: ${USUAL_DATA}, if there)`)
  .option("--python <program>", "a Python with torch, transformers, scikit-learn, pandas and lime (default: $PYTHON)")
  .option("--only <sections>", `some of ${Object.keys(SECTIONS).join(",")}`, sectionNames)
  .option("--json <file>", "also save the figures")
  .option("--rounds <count>", `interleaved rounds for each ratio (default: ${FULL.rounds})`, parseRoundCount)
  .option("--quick", "tiny budgets, to check that everything runs")
  .option("--exhaustive", "wait for stock tfjs to finish its steps, and add slow cases: this can take an hour")
  .option("--download", "fetch MiniLM and Transformers.js for the sections on encoders, once: 700 MB in bench/dist")
  .option("--browser-flags <flags>", "more flags for Chromium, such as those that a GPU's driver needs")
  .option("--no-browser", "run only the four GPU sections, in Node through Dawn")
  .option("--dawn-flags <flags>", "more flags for WebGPU in Node, such as adapter=NAME or enable-dawn-features=LIST")
  .parse();

await main(command.args, command.opts()).catch((error) => {
  if (!(error instanceof InputError)) throw error;
  command.error(error.message, { exitCode: 2 });
});
