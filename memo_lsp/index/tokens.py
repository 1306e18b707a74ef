"""An estimate of what a text costs a language model, without a tokenizer."""

from math import ceil

# Hundredths of a token for each kind of UTF-8 byte, fitted to real tokenizers: see docs/search.md.
# A character outside ASCII is charged on its first byte, which tells its script.
_COSTS = (
    (b"abcdefghijklmnopqrstuvwxyz \t", 20),
    (range(ord("A"), ord("Z") + 1), 40),
    (b"0123456789", 100),
    (range(0x80), 70),  # the rest of ASCII: punctuation and line breaks
    (range(0xC0, 0xE0), 30),  # accented Latin, Greek, Cyrillic, Hebrew, Arabic
    (range(0xE4, 0xEA), 90),  # Han
    (range(0xE0, 0xF0), 65),  # kana, Hangul, wide punctuation, symbols, other scripts of Asia
    (range(0xF0, 0x100), 200),  # emoji and rare Han; not fitted
)
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))
_KIND_OF_BYTE = bytes(
    next((kind for kind, (members, _) in enumerate(_COSTS) if byte in members), 0) for byte in range(256)
)


def count_tokens(text: str) -> int:
    """Estimate the tokens in `text`. The counts of its parts add up to the whole, but for rounding."""
    kinds = text.encode("utf-8", "replace").translate(_KIND_OF_BYTE, _CONTINUATION_BYTES)
    return ceil(sum(kinds.count(kind) * cost for kind, (_, cost) in enumerate(_COSTS)) / 100)
