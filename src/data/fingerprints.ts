import { ROWS_A_STEP, type Steps } from "./steps";

/** Texts as hashes of their words, with case, spacing, punctuation, links, mentions and a retweet prefix left out. */
export interface Fingerprints {
  /** All texts' words, end to end. */
  words: Int32Array;
  /** Where each text's words start, and where the last one's end. */
  starts: Uint32Array;
  /** Equal for texts that are equal after normalising. */
  keys: Float64Array;
}

const NOISE = /^(?:\s*rt\b:?(?=\s*@))+|https?:\/\/\S*|\bwww\.\S+|@\w+|&(?:amp|quot|lt|gt|#\d+);|<br ?\/?>|['’]/gi;
const NOT_ASCII = /[\u0080-\uffff]/;

const BREAK = 1;
const LETTER = 2;
/** An emoji, or a character of a script without spaces: a word by itself. */
const ALONE = 3;
const kinds = new Uint8Array(0x110000);

/** Caches the result in `kinds`. */
function classifyCharacter(code: number): number {
  const character = String.fromCodePoint(code);
  const isAlone = /[\p{Extended_Pictographic}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u.test(character);
  kinds[code] = isAlone ? ALONE : /[\p{L}\p{N}\p{M}]/u.test(character) && code !== 0xfe0f ? LETTER : BREAK;
  return kinds[code];
}

export function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}

export function* fingerprint(texts: readonly string[]): Steps<Fingerprints> {
  let words = new Int32Array(1024);
  let count = 0;
  const starts = new Uint32Array(texts.length + 1);
  const keys = new Float64Array(texts.length);

  function add(row: number): void {
    // ASCII is already in NFKC, and the loop below lower-cases it, which saves two copies of the text.
    const source = texts[row];
    const text = (NOT_ASCII.test(source) ? source.normalize("NFKC").toLowerCase() : source).replace(NOISE, "");
    if (count + text.length > words.length) {
      const larger = new Int32Array(Math.ceil(1.5 * (count + text.length)));
      larger.set(words);
      words = larger;
    }
    // The loop runs on local variables, which is faster than on those of the closure.
    const output = words;
    let end = count;
    let word = 0;
    let previous = BREAK;
    // Two hashes make a 52-bit key, so that millions of texts do not collide.
    let low = 1;
    let high = 2;
    const { length } = text;
    for (let i = 0; i < length; i++) {
      let code = text.charCodeAt(i);
      if (code >= 0xd800) {
        code = text.codePointAt(i) as number;
        if (code > 0xffff) i++;
      }
      // Adds 32 to A-Z, without a branch.
      code += (((64 - code) & (code - 91)) >> 31) & 32;
      const kind = kinds[code] || classifyCharacter(code);
      if (kind !== BREAK) {
        if (kind !== LETTER || previous !== LETTER) {
          word = 0x51ed270b;
          end++;
        }
        word = mix(word, code);
        output[end - 1] = word;
        low = mix(low, code);
        high = mix((high + 0x7f4a7c15) | 0, code << 7);
      }
      previous = kind;
    }
    count = end;
    // A text of punctuation alone, such as ":-)", is told apart by that.
    if (count === starts[row]) for (const character of text.replace(/\s/g, "")) low = mix(low, character.charCodeAt(0));
    starts[row + 1] = count;
    keys[row] = (high >>> 12) * 2 ** 32 + (low >>> 0);
  }

  for (let row = 0; row < texts.length; row++) {
    add(row);
    if (row % ROWS_A_STEP === 0) yield;
  }
  return { words: words.subarray(0, count), starts, keys };
}

/** Caching takes about a byte for each character, so larger data sets are fingerprinted again for each use. */
const MAX_CACHED_CHARACTERS = 30_000_000;
const cachedFingerprints = new WeakMap<readonly string[], Fingerprints | null>();

/** The fingerprints of some `rows` of a data set's `texts`, which a run's split, intervals and drift reference share. */
export function* fingerprintRows(texts: readonly string[], rows: Int32Array): Steps<Fingerprints> {
  if (!cachedFingerprints.has(texts)) {
    const isSmall = texts.reduce((total, text) => total + text.length, 0) <= MAX_CACHED_CHARACTERS;
    cachedFingerprints.set(texts, isSmall ? yield* fingerprint(texts) : null);
  }
  const all = cachedFingerprints.get(texts);
  return all ? selectFingerprints(all, rows) : yield* fingerprint(Array.from(rows, (row) => texts[row]));
}

function selectFingerprints(all: Fingerprints, rows: Int32Array): Fingerprints {
  const starts = new Uint32Array(rows.length + 1);
  const keys = new Float64Array(rows.length);
  for (let index = 0; index < rows.length; index++) {
    starts[index + 1] = starts[index] + all.starts[rows[index] + 1] - all.starts[rows[index]];
    keys[index] = all.keys[rows[index]];
  }
  const words = new Int32Array(starts[rows.length]);
  for (let index = 0; index < rows.length; index++) {
    let from = all.starts[rows[index]];
    for (let to = starts[index]; to < starts[index + 1]; to++) words[to] = all.words[from++];
  }
  return { words, starts, keys };
}
