const SHORTEST = 2;
const LONGEST = 5;

/** Runs of 2 to 5 characters in a word with a space at each end, like scikit-learn's `char_wb`. */
export function characterGrams(word: string): string[] {
  const padded = ` ${word} `;
  const bounds = [0];
  for (const character of padded) bounds.push(bounds[bounds.length - 1] + character.length);
  const grams: string[] = [];
  for (let length = SHORTEST; length <= LONGEST; length++) {
    for (let i = 0; i + length < bounds.length; i++) grams.push(padded.slice(bounds[i], bounds[i + length]));
  }
  return grams;
}
