// Sources of regular expressions, for the "u" flag. Every repeat that could backtrack is bounded, so that
// matching takes linear time. None looks at the token before it: removing a token must not change its neighbours.
const raw = String.raw;

/** Scripts that are written without spaces. A dictionary would cut them differently in each runtime. */
const UNSPACED = raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;

export const APOSTROPHE = "['’‘`´]";
/** Starts a word. U+2139 is both a letter and an emoji. */
export const LETTER = raw`(?:(?!${UNSPACED}|\u2139)\p{L})`;
/** Continues a word: Hindi needs the marks, and Persian the zero-width joiners. */
export const WORD_PART = raw`(?:${LETTER}|[\p{M}\p{Nd}\u00ad\u200c\u200d])`;
/** One letter with its marks and, in Thai and Lao, the vowels written before and after it. */
export const CHARACTER = raw`[เ-ไເ-ໄ]?(?=${UNSPACED})\p{L}[\p{M}ะาำະາຳ]{0,8}`;
export const NUMBER = raw`\p{Nd}{1,32}(?:[.,:]\p{Nd}{1,32}){0,8}`;

export const LINK = raw`(?:[Hh][Tt][Tt][Pp][Ss]?://|[Ww]{3}\.(?=\w))(?:[\w./?=&%#+~:@-]{0,2000}[\w/])?`;
export const MENTION = raw`@(?:${LETTER}|\w)(?:${WORD_PART}|_){0,63}`;
export const HASHTAG = raw`#\p{L}(?:${WORD_PART}|_){0,63}`;

const PICTURE = raw`\p{Extended_Pictographic}[\p{Emoji_Modifier}\ufe0f\u{e0020}-\u{e007f}]{0,8}`;
export const EMOJI = raw`\p{Regional_Indicator}{2}|[#*0-9]\ufe0f?\u20e3|${PICTURE}(?:\u200d${PICTURE}){0,8}|[☆★♡]`;
export const EMOTICON = raw`[:;=]['’]?-?(?:\){1,16}|\({1,16}|[DPpO](?!${WORD_PART}))|:-?[/|*\[\]]|</?3(?!\p{Nd})|\^_?\^|-_-`;
