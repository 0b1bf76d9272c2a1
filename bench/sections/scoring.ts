import { variedFile } from "../corpus";
import { byName, type Contenders, interleave } from "../interleave";
import { type Findings, formatNumber, type Line } from "../report";
import type { Bench, Section } from "../section";
import { withLabs } from "../sides/lab";
import { describeSetup, type Python, rankSetups, type Setup } from "../sides/python";
import { median, medianRatio } from "../statistics";
import { trainedModel } from "../trained-model";

type Model = "linear" | "bilstm";

/** The lab scores a file once, a part in each round. */
const PARTS = 5;
/** Even in a quick run, each part must outlast one of the lab's batches. */
const FEWEST_ROWS = 12_000;
/** The peers' rates do not depend on a file's length, so each round gives them only a slice of it. */
const PEER_ROWS = 4096;
const PROBE_ROWS = 512;
/** Caches of words fill and empty within this. Keeping a million texts, or their scores, takes several times more. */
const FLAT_MEGABYTES = 40;

async function startPeer(
  python: Python,
  job: { path: string; model: Model; texts_path: string },
): Promise<{ name: string; time(rows: number): Promise<number> }> {
  const time = (setup: Setup, rows: number): Promise<number> => python.call("time_scoring", { ...job, ...setup, rows });
  const [{ setup }] = await rankSetups(job.model === "linear" ? ["tuned"] : ["tuned", "paper"], async (tried) => {
    await time(tried, PROBE_ROWS);
    return time(tried, PROBE_ROWS);
  });
  const name = job.model === "linear" ? "scikit-learn" : `PyTorch (${describeSetup(setup)})`;
  return { name, time: (rows) => time(setup, rows) };
}

async function score(
  bench: Bench,
  model: Model,
  fullCount: number,
): Promise<Pick<Required<Findings>, "lines" | "details">> {
  const { stage, budget, short, python } = bench;
  const count = Math.max(FEWEST_ROWS, fullCount * budget.scale);
  const work = `${formatNumber(count)} texts with ${model}`;
  const modelPath = await trainedModel(short, model);
  const path = await variedFile(short, count);
  return withLabs(stage, async (labs) => {
    const contenders: Contenders = {};
    const peaks = byName(labs, (): number[] => []);
    const live = byName(labs, (): number[] => []);
    // Chromium's measure of live memory waits for every worker, and a network's helper threads never answer.
    const watchLive = model === "linear";
    for (const { name, jobs, memory, liveMemory } of labs) {
      await jobs.openModel(modelPath);
      await jobs.openScoring(path);
      contenders[name] = async (round) => {
        const rate = await jobs.timeScoring(((round + 1) * count) / PARTS);
        const used = await memory();
        if (used) peaks[name].push(used.peak);
        if (watchLive) live[name].push(await liveMemory());
        return rate;
      };
    }
    const peer = python && (await startPeer(python, { path: short.train, model, texts_path: path }));
    if (peer) contenders[peer.name] = () => peer.time(Math.min(count / PARTS, PEER_ROWS));
    const rates = await interleave(contenders, PARTS);

    const lines: Line[] = [];
    if (peer) {
      const figures = byName(labs, ({ name }) => medianRatio(rates[name], rates[peer.name]));
      lines.push({ work, figures, unit: "x", target: { must: 1, goal: 2 } });
    }
    if (watchLive) {
      lines.push({
        work: `${work}: live memory gained after the first fifth`,
        figures: byName(labs, ({ name }) => Math.max(...live[name]) - live[name][0]),
        unit: " MB",
        target: { must: FLAT_MEGABYTES, atMost: true },
      });
    }
    const series = (values: number[] = []): string | undefined => values.map(formatNumber).join(" → ") || undefined;
    const details = Object.entries(rates).map(([side, values]) => ({
      work,
      side,
      "texts a second": median(values),
      "live MB after each fifth": series(live[side]),
      "the process's peak MB": series(peaks[side]),
    }));
    return { lines, details };
  });
}

export const scoring: Section = {
  title: "Scoring a file, against the peer's model",
  async run(bench) {
    const results = [await score(bench, "linear", 1_000_000), await score(bench, "bilstm", 50_000)];
    const notes = [
      `The texts are ${bench.short.name}'s, each changed. Both sides parse the CSV, tokenise and predict; the lab ` +
        `also works out each verdict. The peer's rate is taken on up to ${formatNumber(PEER_ROWS)} texts a round.`,
    ];
    return { lines: results.flatMap(({ lines }) => lines), details: results.flatMap(({ details }) => details), notes };
  },
};
