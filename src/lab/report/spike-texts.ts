import { NO_LABEL } from "../../data/labels";
import type { Breathe } from "../../data/steps";
import { shorten } from "../../data/wording";
import { type Batch, visitRows } from "./batch";
import { phrasesOf, tellingPhrases } from "./phrases";
import { Reservoir } from "./reservoir";
import type { Rise } from "./spikes";
import type { Tally } from "./tally";
import type { Spike } from "./types";

const SAMPLED_TEXTS = 1000;
const MOST_PHRASES = 6;
const MOST_TEXTS = 4;
const LONGEST_TEXT = 400;

/** One text for each phrase in turn, so that a single thread does not fill the list, and then any. */
function examplesOf(texts: string[], phrases: Spike["phrases"]): string[] {
  const ranked = texts
    .map((text) => ({ text, own: phrasesOf(text) }))
    .map((each) => ({ ...each, hits: phrases.filter(({ phrase }) => each.own.has(phrase)).length }))
    .sort((a, b) => b.hits - a.hits);
  const firsts = phrases.flatMap(({ phrase }) => ranked.find(({ own }) => own.has(phrase)) ?? []);
  return [...new Set([...firsts, ...ranked].map(({ text }) => text))].slice(0, MOST_TEXTS);
}

/** For each spike, what its texts of the watched class say that those of other periods do not. */
export async function textsBehind(
  spikes: Rise[],
  { batch, tally, edges, watched }: { batch: Batch; tally: Tally; edges: number[]; watched: number },
  breathe: Breathe,
): Promise<Pick<Spike, "phrases" | "texts">[]> {
  if (spikes.length === 0) return [];
  const samples = spikes.map(() => [0, 1].map(() => new Reservoir<string>(SAMPLED_TEXTS)));
  await visitRows(batch, breathe, (row) => {
    const placed = tally.place(row);
    const { label } = placed;
    const picked = row.judged ? row.predicted : NO_LABEL;
    if ((label === NO_LABEL ? picked : label) !== watched) return;
    spikes.forEach(({ track, period }, spike) => {
      const isInside = placed.time >= edges[period] && placed.time < edges[period + 1];
      if (tally.tracks[track].has(placed)) samples[spike][isInside ? 0 : 1].add(shorten(row.text, LONGEST_TEXT));
    });
  });

  const behind = [];
  for (const [inside, outside] of samples) {
    const phrases = tellingPhrases(inside.items, outside.items, MOST_PHRASES);
    behind.push({
      phrases: phrases.map(({ phrase, texts }) => ({
        phrase,
        texts: Math.round((texts * inside.seen) / inside.items.length),
      })),
      texts: examplesOf(inside.items, phrases),
    });
    await breathe();
  }
  return behind;
}
