import { stopwords } from "@orama/stopwords/english";
import { stemmer } from "stemmer";
import lemmaLines from "./lemmas.json";
import type { Lexeme } from "./lexer";
import { NLTK_STOP_WORDS } from "./nltk-stop-words";
import { APOSTROPHE } from "./patterns";
import type { TextSettings } from "./settings";

/** “'s” is left alone: it may be “is”, “has” or a possessive. “wo” is what “won't” leaves. */
const EXPANSIONS = new Map(
  Object.entries({
    "n't": "not",
    "'t": "not",
    "'m": "am",
    "'re": "are",
    "'ve": "have",
    "'ll": "will",
    "'d": "would",
    wo: "will",
  }),
);
const NEGATION_OR_CONTRAST = /^(?:no|nor|not|cannot|never|but)$|'t$/;
const STOP_WORDS = new Set([...stopwords, "a", "'s"]);
const EXPRESSIVE = /[!?¡¿؟‽]|\.\./;
const APOSTROPHES = new RegExp(APOSTROPHE, "gu");
const UNSEEN = /[\s\p{Default_Ignorable_Code_Point}]/gu;
const THREE_ALIKE = /(.)\1\1/u;
const NOT_ASCII = /[^ -_a-~]/;

/** One spelling for what looks the same: composed accents, plain widths and fonts, one apostrophe. */
function normalize(text: string): string {
  return NOT_ASCII.test(text) ? text.replace(APOSTROPHES, "'").normalize("NFKC").replace(UNSEEN, "") : text;
}

function lemmaTable(): Map<string, string> {
  const families = lemmaLines.map((line) => line.split(" "));
  return new Map(families.flatMap(([lemma, ...forms]) => forms.map((form) => [form, lemma])));
}

/** Gives a lexeme's form in a vocabulary, or "" if the settings remove it. No neighbour has a say. */
export function createCleaner(settings: TextSettings): (lexeme: Lexeme) => string {
  const lemmas = settings.lemmatize ? lemmaTable() : undefined;
  const cased = (text: string): string => (settings.lowerCase ? text.toLowerCase() : text);

  function treat(text: string, treatment: TextSettings["urls"], placeholder: string): string {
    if (treatment === "keep") return cased(normalize(text));
    return treatment === "placeholder" ? placeholder : "";
  }

  function isRemoved(word: string): boolean {
    if (settings.nltkStopWords && NLTK_STOP_WORDS.has(word)) return true;
    const isShort = settings.removeShortWords && [...word].length < 3;
    return (isShort || (settings.removeStopWords && STOP_WORDS.has(word))) && !NEGATION_OR_CONTRAST.test(word);
  }

  function cleanWord(text: string): string {
    let word = cased(normalize(text));
    if (settings.expandContractions) word = EXPANSIONS.get(word.toLowerCase()) ?? word;
    if (settings.shortenRepeats && THREE_ALIKE.test(word)) word = word.replace(/(\p{L})\1{2,}/gu, "$1$1");
    const lower = word.toLowerCase();
    if (isRemoved(lower)) return "";
    word = lemmas?.get(lower) ?? word;
    return settings.stem && /^[a-z]+$/.test(lower) ? stemmer(word) : word;
  }

  function cleanPunctuation(text: string): string {
    const mark = normalize(text).replace(/\.{2,}/, "...");
    return settings.punctuation === "keep" || (settings.punctuation === "expressive" && EXPRESSIVE.test(mark))
      ? mark
      : "";
  }

  return ({ kind, text }) => {
    switch (kind) {
      case "url":
        return treat(text, settings.urls, "<url>");
      case "mention":
        return treat(text, settings.mentions, "<user>");
      case "emoji":
        return settings.removeEmoji ? "" : text.replace(/\ufe0f|(?<=\)\))\)+|(?<=\(\()\(+/g, "");
      case "ending":
      case "word":
        return cleanWord(text);
      case "character":
        return normalize(text);
      case "number":
        return settings.removeNumbers ? "" : normalize(text);
      case "punctuation":
        return cleanPunctuation(text);
    }
  };
}
