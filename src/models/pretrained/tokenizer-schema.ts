import { z } from "zod";

// A tokenizer.json may come from a stranger, and the library would compile any pattern in it. So only the stages
// of the BERT family pass, none of which can take long or make a text much longer. Other keys are dropped.

const flag = z.boolean().nullish();
const piece = z.string().max(1000);
const MAX_STAGES = 8;

const normalizer = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("BertNormalizer"),
    clean_text: flag,
    handle_chinese_chars: flag,
    strip_accents: flag,
    lowercase: flag,
  }),
  z.object({ type: z.literal("Precompiled"), precompiled_charsmap: z.string().max(1_000_000).nullable() }),
  z.object({ type: z.literal("Strip"), strip_left: flag, strip_right: flag }),
  z.object({
    type: z.literal("Replace"),
    pattern: z.union([z.object({ String: piece.min(1) }), z.object({ Regex: z.enum([" {2,}", "\\s+"]) })]),
    content: z.string().max(1),
  }),
  z.object({ type: z.enum(["NFC", "NFD", "NFKC", "NFKD", "Lowercase", "StripAccents"]) }),
]);

const preTokenizer = z.discriminatedUnion("type", [
  z.object({ type: z.literal("ByteLevel"), add_prefix_space: flag }),
  z.object({
    type: z.literal("Metaspace"),
    replacement: z.string().length(1),
    prepend_scheme: z.enum(["always", "first"]).optional(),
  }),
  z.object({ type: z.enum(["BertPreTokenizer", "Whitespace", "WhitespaceSplit"]) }),
]);

function distinctKinds(stages: { type: string }[]): boolean {
  const kinds = stages.map(({ type }) => type).filter((type) => type !== "Replace");
  return new Set(kinds).size === kinds.length;
}

// Zod would copy a record key by key, and leave out a piece called "__proto__".
const vocab = z.custom<Record<string, number>>((value) => typeof value === "object" && value && !Array.isArray(value));

/** Older files do not name their model's type. */
const model = z.union([
  z.object({
    type: z.literal("Unigram").default("Unigram"),
    vocab: z.array(z.tuple([piece, z.number()])),
    unk_id: z.int().nonnegative(),
    byte_fallback: flag,
  }),
  z.object({
    type: z.literal("BPE").default("BPE"),
    vocab,
    merges: z.array(z.union([piece, z.tuple([piece, piece])])),
    unk_token: piece.nullish(),
    end_of_word_suffix: piece.nullish(),
    fuse_unk: flag,
    byte_fallback: flag,
    ignore_merges: flag,
  }),
  z.object({
    type: z.literal("WordPiece").default("WordPiece"),
    vocab,
    unk_token: piece,
    continuing_subword_prefix: piece,
    max_input_chars_per_word: z.int().min(1).max(200).default(100),
  }),
]);

export const tokenizerSchema = z.object({
  added_tokens: z.array(
    z.object({
      id: z.int().nonnegative(),
      content: piece.min(1),
      special: flag,
      single_word: flag,
      lstrip: flag,
      rstrip: flag,
      normalized: flag,
    }),
  ),
  normalizer: z
    .union([
      normalizer,
      z.object({ type: z.literal("Sequence"), normalizers: z.array(normalizer).max(MAX_STAGES).refine(distinctKinds) }),
    ])
    .nullable(),
  pre_tokenizer: z.union([
    preTokenizer,
    z.object({ type: z.literal("Sequence"), pretokenizers: z.array(preTokenizer).min(1).max(2).refine(distinctKinds) }),
  ]),
  /** Only ever asked for the marks around an empty text. */
  post_processor: z.looseObject({ type: z.enum(["TemplateProcessing", "BertProcessing", "RobertaProcessing"]) }),
  model,
});
