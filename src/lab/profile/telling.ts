import type { Breathe } from "../../data/steps";
import type { Corpus } from "../../text/corpus";
import { groupTerm, mutualInformation } from "../../text/information";
import { paced } from "../../text/paced";
import type { TellingWord } from "./types";

/** A telling word, with the counts behind its shares. */
export interface Evidence extends TellingWord {
  textsInClass: number;
  textsElsewhere: number;
}

/** Every word, by its mutual information with the label, highest first. */
export async function weighEvidence(corpus: Corpus, byClass: number[][], breathe: Breathe): Promise<Evidence[]> {
  const { words, ids, offsets } = corpus;
  const texts = offsets.length - 1;
  const textsWith = new Int32Array(words.length);
  const counts: Map<number, number>[] = [];
  for (const rows of byClass) {
    const inClass = new Map<number, number>();
    await paced(rows.length, breathe, (i) => {
      const distinct = new Set(ids.subarray(offsets[rows[i]], offsets[rows[i] + 1]));
      for (const word of distinct) {
        inClass.set(word, (inClass.get(word) ?? 0) + 1);
        textsWith[word]++;
      }
      return distinct.size;
    });
    counts.push(inClass);
  }

  const sums = new Float64Array(words.length);
  const strongest = new Float64Array(words.length).fill(Number.NEGATIVE_INFINITY);
  const labels = new Int32Array(words.length);
  counts.forEach((inClass, label) => {
    const size = byClass[label].length;
    for (const [word, count] of inClass) {
      sums[word] += groupTerm(size, count);
      // A word points to the class whose texts with it add most information; by share alone, a class of one row would win.
      const strength = count * Math.log2((count * texts) / (size * textsWith[word]));
      if (strength <= strongest[word]) continue;
      strongest[word] = strength;
      labels[word] = label;
    }
  });

  const evidence = words.map((term, word): Evidence => {
    const label = labels[word];
    const size = byClass[label].length;
    const textsInClass = counts[label].get(word) ?? 0;
    const textsElsewhere = textsWith[word] - textsInClass;
    const bits = mutualInformation(texts, textsWith[word], sums[word]);
    const shareElsewhere = textsElsewhere / Math.max(1, texts - size);
    return { term, bits, label, shareInClass: textsInClass / size, shareElsewhere, textsInClass, textsElsewhere };
  });
  return evidence.sort((a, b) => b.bits - a.bits);
}

export function toTellingWord({ term, bits, label, shareInClass, shareElsewhere }: Evidence): TellingWord {
  return { term, bits, label, shareInClass, shareElsewhere };
}
