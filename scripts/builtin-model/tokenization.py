"""Converts texts to a flat array of token ids."""

from itertools import chain
from pathlib import Path

import numpy as np
from normalization import normalize_text
from tokenizers import Tokenizer

MAX_TOKENS = 256


def load_tokenizer(checkpoint_directory: Path) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(checkpoint_directory / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)
    return tokenizer


def tokenize_texts(checkpoint_directory: Path, texts: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """Returns the concatenated token ids and the token count of each text."""
    encodings = load_tokenizer(checkpoint_directory).encode_batch_fast([normalize_text(text) for text in texts])
    rows = [encoding.ids for encoding in encodings]
    return np.fromiter(chain.from_iterable(rows), np.int32), np.array([len(row) for row in rows], np.int64)
