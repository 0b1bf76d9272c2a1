import { z } from "zod";

function toggle(initially: boolean, title: string, description: string): z.ZodDefault<z.ZodBoolean> {
  return z.boolean().default(initially).meta({ title, description, off: false });
}

const treatment = z.enum(["keep", "placeholder", "remove"]);

/** The pipeline's switches, in the order in which they act. The defaults remove nothing that carries sentiment. */
export const textSettings = z.object({
  decodeHtml: toggle(true, "Decode HTML", "Reads &amp; as &, and <br /> or a written-out \\n as a line break."),
  splitHashtags: toggle(true, "Split hashtags", "Reads #GreatService, and GreatService too, as two words."),
  expandContractions: toggle(true, "Expand contractions", "Reads “don't” as “do not” and “we'll” as “we will”."),
  urls: treatment
    .default("placeholder")
    .meta({ title: "Links", description: "Keep each link, read them all as <url>, or remove them.", off: "keep" }),
  mentions: treatment
    .default("placeholder")
    .meta({ title: "Mentions", description: "Keep each @name, read them all as <user>, or remove them.", off: "keep" }),
  lowerCase: toggle(true, "Lower-case", "Reads “Great” and “GREAT” as “great”."),
  shortenRepeats: toggle(
    true,
    "Shorten repeated letters",
    "Reads “goooood” as “good”: at most two letters alike in a row.",
  ),
  punctuation: z.enum(["keep", "expressive", "remove"]).default("expressive").meta({
    title: "Punctuation",
    description: "Keep all of it, keep only the expressive marks (! ? …), or remove it.",
    off: "keep",
  }),
  removeNumbers: toggle(false, "Remove numbers", "Drops 42, 3.5 and 10:30."),
  removeEmoji: toggle(false, "Remove emoji", "Drops emoji and emoticons such as :-), which often carry the sentiment."),
  removeShortWords: toggle(false, "Remove short words", "Drops words of one or two letters, except “no”."),
  removeStopWords: toggle(false, "Remove stop words", "Drops the commonest English words, except negations and “but”."),
  nltkStopWords: toggle(
    false,
    "Remove NLTK's stop words",
    "Drops NLTK's whole English list, as many studies do. That includes negations: “not good” reads as “good”.",
  ),
  lemmatize: toggle(false, "Lemmatise", "Reads common English verbs and nouns in their base form: “flew” as “fly”."),
  stem: toggle(false, "Stem", "Cuts English endings off with Porter's stemmer: “connections” becomes “connect”."),
});

export type TextSettings = z.infer<typeof textSettings>;

/** Every stage off: a text is only cut into tokens. */
export const UNPROCESSED: TextSettings = {
  decodeHtml: false,
  splitHashtags: false,
  expandContractions: false,
  urls: "keep",
  mentions: "keep",
  lowerCase: false,
  shortenRepeats: false,
  punctuation: "keep",
  removeNumbers: false,
  removeEmoji: false,
  removeShortWords: false,
  removeStopWords: false,
  nltkStopWords: false,
  lemmatize: false,
  stem: false,
};

/** The most tokens that a sequence model reads of a text, by default. */
export const MAX_SEQUENCE_TOKENS = 256;
