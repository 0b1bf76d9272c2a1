// Compares the lab's token ids with Python transformers', on awkward texts and on the texts of the given tables.
// Usage: npx tsx scripts/tokenizer-parity.ts PYTHON CHECKPOINT[,CHECKPOINT...] TABLE...
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { nodeShelf } from "../src/cli/node-shelf";
import { seededRandom } from "../src/data/random";
import { openData } from "../src/lab/inspect";
import { checkpointLoader } from "../src/models/pretrained/shelf";

const LIMITS = [512, 16];
const MIXTURES = 3000;
const FRAGMENTS = [
  ...["good", "NOT", "don't", "it’s", "can 't", "unbelievably", "x".repeat(120), "12,345.6", "@name", "#TagLine"],
  ...["http://t.co/a?b=1", "&amp;", "!!!", "...", "…", "$5", "^_^", "[CLS]", "[MASK]", "<s>", "</s>", "<mask>", "▁"],
  ...[
    "😀",
    "❤️",
    "👍🏽",
    "👨‍👩‍👧",
    "🇫🇷",
    "café",
    "cafe\u0301",
    "\u0301",
    "Straße",
    "İstanbul",
    "ΟΔΟΣ",
    "ﬁne",
    "ＡＢＣ",
    "½",
    "™",
  ],
  ...[
    "很好",
    "这部电影不好看。",
    "とても良い",
    "ｶﾞｷﾞ",
    "좋아요",
    "𠮷野家",
    "𝓯𝓪𝓷𝓬𝔂",
    "привет",
    "مرحبا",
    "नमस्ते",
    "ดีมาก",
    "שלום",
  ],
  ...[
    " ",
    "  ",
    "\t",
    "\n",
    "\r\n",
    "\u00a0",
    "\u3000",
    "\u200b",
    "\u200d",
    "\ufeff",
    "\u00ad",
    "\u0085",
    "\u2028",
    "\0",
    "\ufffd",
  ],
];

const [python, names, ...tables] = process.argv.slice(2);
const random = seededRandom(1, "mixtures");
const fragment = (): string => FRAGMENTS[Math.floor(random() * FRAGMENTS.length)] + (random() < 0.5 ? " " : "");
const groups = new Map([
  [
    "awkward mixtures",
    ["", ...FRAGMENTS, ...Array.from({ length: MIXTURES }, () => Array.from({ length: 6 }, fragment).join(""))],
  ],
]);
for (const name of tables) groups.set(name, (await openData([{ name, bytes: readFileSync(name) }], {})).dataset.texts);

for (const checkpoint of names.split(",")) {
  const { tokenizer } = await checkpointLoader(nodeShelf())(checkpoint);
  const job = JSON.stringify({ checkpoint, limits: LIMITS, texts: [...groups.values()].flat() });
  const script = fileURLToPath(new URL("tokenizer-parity.py", import.meta.url));
  const expected: number[][][] = JSON.parse(execFileSync(python, [script], { input: job, maxBuffer: 1e9 }).toString());
  let first = 0;
  for (const [group, texts] of groups) {
    const started = performance.now();
    for (const text of texts) tokenizer.encode(text, LIMITS[0]);
    const speed = Math.round((1000 * texts.length) / (performance.now() - started));
    const wrong = texts.filter((text, row) =>
      LIMITS.some((limit, l) => tokenizer.encode(text, limit).join() !== expected[l][first + row].join()),
    );
    first += texts.length;
    console.log(`${checkpoint}, ${group}: ${wrong.length} of ${texts.length} texts differ; ${speed} texts/s`);
    for (const text of wrong.sort((a, b) => a.length - b.length).slice(0, 4)) console.log(`  ${JSON.stringify(text)}`);
    if (wrong.length > 0) process.exitCode = 1;
  }
}
