import type { ModelState } from "../../models/architecture";

/** Lists that were not learnt from the user's texts: a blend's members, and a pretrained model's own tokenizer. */
const NOT_VOCABULARY = /(^members|blueprint)$/;
const SHOWN = 120;

export interface FoundTerms {
  total: number;
  matches: number;
  /** The first of the matches. */
  terms: string[];
}

/** Every word, word pair and part of a word that can be read from a model. A part shows a word's edge as "·". */
export function vocabularyOf({ terms, arrays }: ModelState): string[] {
  const whole: string[][] = [];
  const parts: string[][] = [];
  for (const [name, list] of Object.entries(terms)) {
    if (name.endsWith("grams")) parts.push(list.map((gram) => gram.replaceAll(" ", "·")));
    else if (!NOT_VOCABULARY.test(name)) whole.push(list);
  }
  for (const [name, pairs] of Object.entries(arrays).filter(([name]) => name.endsWith("pairs"))) {
    const member = name.slice(0, -"pairs".length);
    const words = terms[`${member}words`].concat(terms[`${member}partners`]);
    whole.push(Array.from({ length: pairs.length / 2 }, (_, i) => `${words[pairs[2 * i]]} ${words[pairs[2 * i + 1]]}`));
  }
  return [...new Set([...whole, ...parts].flat())];
}

/** With no query, a sample from all over the vocabulary. */
export function findTerms(vocabulary: string[], query: string): FoundTerms {
  const wanted = query.trim().toLowerCase();
  const matches = vocabulary.filter((term) => term.toLowerCase().includes(wanted));
  const stride = wanted ? 1 : Math.ceil(matches.length / SHOWN);
  const terms = matches.filter((_, place) => place % stride === 0).slice(0, SHOWN);
  return { total: vocabulary.length, matches: matches.length, terms };
}
