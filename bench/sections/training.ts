import type { Corpus } from "../corpus";
import { byName, type Contenders, interleave } from "../interleave";
import type { Line, Row, Target } from "../report";
import { type Bench, SEQUENCE_MODELS, type Section } from "../section";
import { type LabSide, withLabs } from "../sides/lab";
import { describeSetup, type Python, rankSetups, type Setup, type Style } from "../sides/python";
import { geometricMean, median, medianRatio } from "../statistics";

interface Case {
  corpus: Corpus;
  model: string;
  units?: number;
  batchSize?: number;
  rows?: number;
  target?: Target;
  /** Against PyTorch as the papers use it. */
  paperTarget?: Target;
}

/** A runner-up with this share of the probe's best rate might be the faster one, so it is timed too. */
const CLOSE_CALL = 0.8;

function casesOf({ short, long }: Bench): Case[] {
  const onShort = [...SEQUENCE_MODELS, "mlp"].map((model) => ({
    corpus: short,
    model,
    target: { must: 1.3, goal: 2 },
    paperTarget: ["bilstm", "hybrid"].includes(model) ? { must: 1 } : undefined,
  }));
  const onLong = long ? SEQUENCE_MODELS.map((model) => ({ corpus: long, model, target: { must: 0.7 } })) : [];
  const others = [{ rows: 500 }, { units: 32, batchSize: 16 }, { units: 128, batchSize: 128 }].flatMap((sizes) =>
    ["bilstm", "hybrid"].map((model) => ({ corpus: short, model, ...sizes })),
  );
  return [...onShort, ...onLong, ...others];
}

function nameOf({ corpus, model, units, batchSize, rows }: Case): string {
  const sizes = [rows && `${rows} rows`, units && `${units} units`, batchSize && `batch ${batchSize}`];
  return [`${model} on ${corpus.name}`, ...sizes].filter(Boolean).join(", ");
}

/** The setups that are worth timing: any that may be the fastest, and the best in the papers' style. */
async function startPeer(python: Python, job: Case, seconds: number): Promise<{ setups: Setup[]; tokens: number }> {
  const { corpus, model, rows, units = 64, batchSize = model === "mlp" ? 256 : 64 } = job;
  const styles: Style[] = model === "mlp" ? ["tuned"] : ["tuned", "paper"];
  const tokens = await python.call("start_training", {
    path: corpus.train,
    model,
    styles,
    units,
    batch_size: batchSize,
    rows,
  });
  const ranked = await rankSetups(styles, async (setup) => {
    await python.call("time_training", { ...setup, seconds: seconds / 4 });
    return python.call("time_training", { ...setup, seconds });
  });
  const paper = ranked.find(({ setup }) => setup.style === "paper");
  const chosen = ranked.filter(
    (tried, place) => tried === paper || (place < 2 && tried.rate >= CLOSE_CALL * ranked[0].rate),
  );
  return { tokens, setups: chosen.map(({ setup }) => setup) };
}

async function timeCase({ python, budget }: Bench, labs: LabSide[], job: Case): Promise<{ lines: Line[]; row: Row }> {
  const { corpus, model, rows, units, batchSize } = job;
  const { seconds, rounds } = budget;
  const work = nameOf(job);
  const contenders: Contenders = {};
  let tokens = 0;
  for (const { name, jobs } of labs) {
    const settings = units ? { units, batchSize } : {};
    const { id, meanTokens } = await jobs.startTraining({ path: corpus.train, model, settings, rows }, 1.5 * seconds);
    contenders[name] = () => jobs.timeTraining(id, seconds);
    tokens = meanTokens;
  }
  const peer = python && (await startPeer(python, job, seconds));
  const setups = peer?.setups ?? [];
  if (python) {
    for (const setup of setups)
      contenders[describeSetup(setup)] = () => python.call("time_training", { ...setup, seconds });
  }
  const rates = await interleave(contenders, rounds);
  for (const { jobs } of labs) await jobs.endTrainings();

  const ratesOf = (setup: Setup): number[] => rates[describeSetup(setup)];
  const against = (setup: Setup): Line["figures"] =>
    byName(labs, ({ name }) => medianRatio(rates[name], ratesOf(setup)));
  const ranked = setups.toSorted((a, b) => median(ratesOf(b)) - median(ratesOf(a)));
  const fastest = ranked.at(0);
  const paper = ranked.find(({ style }) => style === "paper");
  const lines: Line[] = [];
  if (fastest) lines.push({ work, figures: against(fastest), unit: "x", target: job.target });
  if (paper && job.paperTarget) {
    lines.push({ work: `${work}, against paper style`, figures: against(paper), unit: "x", target: job.paperTarget });
  }
  const row = {
    "rows a second": work,
    ...byName(labs, ({ name }) => median(rates[name])),
    "fastest PyTorch": fastest && median(ratesOf(fastest)),
    "its setup": fastest && describeSetup(fastest),
    "paper style": paper && median(ratesOf(paper)),
    "Chromium / paper": paper && against(paper).Chromium,
    "Node / paper": paper && against(paper).Node,
    "tokens a text, lab": tokens,
    "tokens a text, PyTorch": peer?.tokens,
  };
  return { lines, row };
}

export const training: Section = {
  title: "Training, against the fastest PyTorch",
  run: (bench) =>
    withLabs(bench.stage, async (labs) => {
      const lines: Line[] = [];
      const details: Row[] = [];
      const onLong: Line[] = [];
      for (const job of casesOf(bench)) {
        const timed = await timeCase(bench, labs, job);
        lines.push(...timed.lines);
        details.push(timed.row);
        if (job.corpus === bench.long) onLong.push(...timed.lines);
      }
      if (onLong.length > 0) {
        lines.splice(lines.indexOf(onLong[0]) + onLong.length, 0, {
          work: `geometric mean on ${bench.long?.name}`,
          figures: byName(labs, ({ name }) => geometricMean(onLong.map(({ figures }) => figures[name]))),
          unit: "x",
          target: { must: 0.9, goal: 1.3 },
        });
      }
      const notes = [
        "Both sides time whole steps (batching, gradients and Adam) after a warm-up, with texts cut at 100 tokens. " +
          "Their tokenizers differ, hence the tokens a text. The lab's hybrid has recurrent dropout; PyTorch's has none.",
      ];
      return { lines, details, notes };
    }),
};
