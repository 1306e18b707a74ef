"""An estimate of what a text costs a language model, without a tokenizer."""

from math import ceil

# Tokens per UTF-8 byte of each kind. A character outside ASCII is charged on its first byte.
_COSTS = (
    (bytes(range(0x41, 0x5B)) + bytes(range(0x61, 0x7B)), 0.22),
    (b"0123456789", 1.0),
    (b" \t", 0.1),
    (bytes(range(0x80, 0xC0)), 0.0),
    (bytes(range(0xC0, 0xE0)), 0.4),
    (bytes(range(0xE0, 0xF0)), 0.85),
    (bytes(range(0xF0, 0x100)), 2.0),
)
_OTHER_COST = 0.7
_KIND_OF_BYTE = bytes(
    next((kind for kind, (members, _) in enumerate(_COSTS) if byte in members), len(_COSTS))
    for byte in range(256)
)


def count_tokens(text: str) -> int:
    """Estimate the tokens in `text`. The counts of its parts add up to the whole, but for rounding."""
    kinds = text.encode("utf-8", "replace").translate(_KIND_OF_BYTE)
    known = sum(kinds.count(kind) * cost for kind, (_, cost) in enumerate(_COSTS))
    return ceil(known + kinds.count(len(_COSTS)) * _OTHER_COST)
