// Older checkpoints have a bare vocabulary and no tokenizer.json. These give the one that Python would make of it.

type Json = Record<string, unknown>;

function addedTokens(vocab: Record<string, number>, contents: string[]): Json[] {
  return contents
    .filter((content) => content in vocab)
    .map((content) => ({
      id: vocab[content],
      content,
      special: true,
      normalized: false,
      lstrip: content === "<mask>",
    }));
}

function lines(text: string): string[] {
  return text.replace(/\r?\n$/, "").split(/\r?\n/);
}

/** From vocab.txt and tokenizer_config.json. */
export function wordPieceJson(vocabText: string, options: Json): Json {
  const vocab = Object.fromEntries(lines(vocabText).map((piece, id) => [piece, id]));
  return {
    added_tokens: addedTokens(vocab, ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]),
    normalizer: {
      type: "BertNormalizer",
      clean_text: true,
      handle_chinese_chars: options.tokenize_chinese_chars ?? true,
      strip_accents: options.strip_accents ?? null,
      lowercase: options.do_lower_case ?? true,
    },
    pre_tokenizer: { type: "BertPreTokenizer" },
    post_processor: { type: "BertProcessing", cls: ["[CLS]", vocab["[CLS]"]], sep: ["[SEP]", vocab["[SEP]"]] },
    model: { type: "WordPiece", vocab, unk_token: "[UNK]", continuing_subword_prefix: "##" },
  };
}

/** From vocab.json, merges.txt and tokenizer_config.json. */
export function byteLevelJson(vocab: Record<string, number>, mergesText: string, options: Json): Json {
  return {
    added_tokens: addedTokens(vocab, ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]),
    normalizer: null,
    pre_tokenizer: { type: "ByteLevel", add_prefix_space: options.add_prefix_space ?? false },
    post_processor: { type: "RobertaProcessing", cls: ["<s>", vocab["<s>"]], sep: ["</s>", vocab["</s>"]] },
    model: { type: "BPE", vocab, merges: lines(mergesText).filter((line) => !line.startsWith("#version")) },
  };
}
