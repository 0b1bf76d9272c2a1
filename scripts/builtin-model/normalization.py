"""Text normalization before tokenization. Inference must apply the same steps in the same order."""

import re
import unicodedata

ENTITIES = {"&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#39;": "'"}
ENTITY_PATTERN = re.compile("|".join(ENTITIES))
URL_PATTERN = re.compile(r"https?://[^ \t\r\n]+")
MENTION_PATTERN = re.compile(r"@[A-Za-z0-9_]+")
WHITESPACE_PATTERN = re.compile(r"[ \t\r\n]+")


def build_character_table() -> dict[str, str]:
    """Maps a code point to its replacement. The WordPiece vocabulary has no emoji, so each becomes its Unicode name."""
    symbols = map(chr, [*range(0x2600, 0x27C0), 0x2B50, *range(0x1F300, 0x1FB00)])
    table = {symbol: f" {name.lower()} " for symbol in symbols if (name := unicodedata.name(symbol, ""))}
    # Skin tones, gender signs, the zero-width joiner and the variation selector must not affect the prediction.
    table |= dict.fromkeys(map(chr, [*range(0x1F3FB, 0x1F400), 0x2640, 0x2642, 0x200D, 0xFE0F]), "")
    return table | dict.fromkeys("`\u00b4\u2018\u2019", "'") | dict.fromkeys("\u201c\u201d", '"')


CHARACTER_TABLE = build_character_table()
TRANSLATION_TABLE = str.maketrans(CHARACTER_TABLE)


def normalize_text(text: str) -> str:
    text = ENTITY_PATTERN.sub(lambda match: ENTITIES[match[0]], text)
    text = MENTION_PATTERN.sub("@user", URL_PATTERN.sub(" ", text))
    return WHITESPACE_PATTERN.sub(" ", text.translate(TRANSLATION_TABLE)).strip(" ")
