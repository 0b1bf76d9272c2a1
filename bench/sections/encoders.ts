import { join } from "node:path";
import { CHECKPOINT_FILES, PEER_MODEL, PEER_PACKAGE, stageEncoderFiles } from "../encoder-files";
import { byName, type Contenders, interleave } from "../interleave";
import type { Findings, Line, Row } from "../report";
import { type Bench, type Section, slowRounds } from "../section";
import { type LabSide, withLabs } from "../sides/lab";
import { rankSetups } from "../sides/python";
import { type Side, startSide } from "../sides/side";
import type { TransformersJobs, TransformersSetup } from "../sides/transformers-jobs";
import { median, medianRatio } from "../statistics";

const TEXTS_A_ROUND = 128;
const FEWEST_TEXTS = 8;
/** Enough that a step has the whole batch of 32. */
const TUNING_ROWS = 2048;
/** A step takes most of a second, so a round is this many times as long as the small models'. */
const TUNING_ROUND = 8;

const PEERS: ({ name: string } & Pick<TransformersSetup, "dtype"> & { tuned: boolean })[] = [
  { name: "Transformers.js as it comes (8 bits)", dtype: "q8", tuned: false },
  { name: "Transformers.js tuned, 32 bits", dtype: "fp32", tuned: true },
  { name: "Transformers.js tuned, 8 bits", dtype: "q8", tuned: true },
];

interface Timed {
  lines: Line[];
  details: Row[];
}

function detailsOf(work: string, rates: Record<string, number[]>): Row[] {
  return Object.entries(rates).map(([side, values]) => ({ work, side, "texts a second": median(values) }));
}

async function timeEncoding({ stage, budget, short }: Bench, labs: LabSide[]): Promise<Timed> {
  const count = Math.max(FEWEST_TEXTS, Math.round(TEXTS_A_ROUND * budget.scale));
  // New texts in each round, so that no tokenizer can remember them. Round -1 warms up.
  const textsOf = (round: number): string[] =>
    Array.from({ length: count }, (_, i) => short.rows[((round + 1) * count + i) % short.rows.length][0]);
  const contenders: Contenders = {};
  for (const { name, jobs } of labs) contenders[name] = (round) => jobs.timeEncoding(textsOf(round));
  const peers: Side<TransformersJobs>[] = [];
  try {
    for (const { name, dtype, tuned } of PEERS) {
      const peer = await startSide<TransformersJobs>(stage, "Chromium", "transformers");
      peers.push(peer);
      await peer.jobs.open({ model: PEER_MODEL, dtype, device: tuned ? "tuned-wasm" : "wasm" });
      const batching = { batchSize: tuned ? 8 : 32, sortByLength: tuned };
      contenders[name] = (round) => peer.jobs.timeEncoding(textsOf(round), batching);
    }
    for (const warmUp of Object.values(contenders)) await warmUp(-1);
    const rates = await interleave(contenders, slowRounds(budget));
    const [{ name: browser }] = labs;
    const lines = PEERS.map(({ name }) => ({
      work: `encoding ${short.name}, against ${name}`,
      figures: { [browser]: medianRatio(rates[browser], rates[name]) },
      unit: "x",
      target: { must: 2 },
    }));
    return { lines, details: detailsOf("encoding", rates) };
  } finally {
    for (const peer of peers) await peer.close();
  }
}

async function timeTuning({ budget, short, python }: Bench, labs: LabSide[], checkpoint: string): Promise<Timed> {
  const seconds = TUNING_ROUND * budget.seconds;
  const contenders: Contenders = {};
  for (const { name, jobs } of labs) {
    const id = await jobs.startFineTuning(short.train, TUNING_ROWS);
    contenders[name] = () => jobs.timeTraining(id, seconds);
  }
  if (python) {
    await python.call("start_fine_tuning", { path: short.train, checkpoint, rows: TUNING_ROWS });
    const [{ setup }] = await rankSetups(["tuned"], async (tried) => {
      await python.call("time_training", { ...tried, seconds: 0.001 });
      return python.call("time_training", { ...tried, seconds });
    });
    contenders.PyTorch = () => python.call("time_training", { ...setup, seconds });
  }
  const rates = await interleave(contenders, slowRounds(budget));
  const work = `fine-tuning on ${short.name}, against PyTorch`;
  return {
    lines: python
      ? [{ work, figures: byName(labs, ({ name }) => medianRatio(rates[name], rates.PyTorch)), unit: "x" }]
      : [],
    details: detailsOf("fine-tuning", rates),
  };
}

export const encoders: Section = {
  title: "MiniLM, against Transformers.js on WebAssembly and PyTorch",
  async run(bench): Promise<Findings> {
    const checkpoint = await stageEncoderFiles(bench.stage);
    if (!checkpoint) return { lines: [], notes: ["Left out: it needs one run with `--download`."] };
    return withLabs(bench.stage, async (labs) => {
      const paths = Object.fromEntries(CHECKPOINT_FILES.map((file) => [file, join(checkpoint, file)]));
      for (const { jobs } of labs) await jobs.openEncoder(paths);
      const parts = [await timeEncoding(bench, labs), await timeTuning(bench, labs, checkpoint)];
      const notes = [
        `Encoding is from text to the mean of its tokens; the lab works in 32 bits. ${PEER_PACKAGE} runs ${PEER_MODEL} ` +
          "in the same browser. As it comes, it chooses its own threads and pads batches of 32. Tuned, it has its plain " +
          "WebAssembly build, every core, and batches of 8 texts of like length. Fine-tuning is the full mode, in " +
          "shuffled batches of 32, which PyTorch pads.",
      ];
      return { lines: parts.flatMap(({ lines }) => lines), details: parts.flatMap(({ details }) => details), notes };
    });
  },
};
