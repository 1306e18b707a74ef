"""How common a word is in everyday language, whichever language that is.

Words are given as the terms of `terms.analyse`. The table is searched in place, so nothing is loaded.
Each of its lines is a term and its frequency in each language that uses it much, as in `port en48 fr49`.
A frequency is on the Zipf scale, in tenths: 60 is once in a thousand words, and 30 once in a million.
"""

from __future__ import annotations

import mmap
import os
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

TABLE = os.path.join(os.path.dirname(__file__), "frequencies", "table.txt")

_RARE, _COMMON = 30, 60
#: English is part of all technical writing. Any other language that a text is not in counts for less.
_EVERYWHERE, _FOREIGN = "en", 15
_LONGEST_UNSPACED_WORD = 8
_SCANNED_BYTES = 1024  # more than any line; over so few, `find` is quicker than halving them again


def rarities(terms: Iterable[str]) -> dict[str, float]:
    """From 0 for "the" or 的 to 1 for a word that few use. Give a text's terms together: they tell its language."""
    known = {term: _frequencies(term) or {} for term in terms}
    evidence: dict[str, int] = {}
    for frequencies in known.values():
        for language, value in frequencies.items():
            evidence[language] = evidence.get(language, 0) + value - _RARE
    spoken = {_EVERYWHERE, max(evidence, key=evidence.__getitem__, default=_EVERYWHERE)}

    def rarity(term: str) -> float:
        # A word in a script of its own cannot be mistaken for one of another language.
        discount = _FOREIGN if term.isascii() else 0
        found = (value - discount * (language not in spoken) for language, value in known[term].items())
        return min(1, max(0, (_COMMON - max(found, default=_RARE)) / (_COMMON - _RARE)))

    return {term: rarity(term) for term in known}


def words_in(run: str) -> list[str]:
    """An unspaced run, cut into its likeliest words. A word that the table lacks comes out as characters."""
    best = [(0, 0)] + [(1 << 30, 0)] * len(run)  # for each end: the least surprise, and that word's start
    for start in range(len(run)):
        for end in range(start + 1, min(len(run), start + _LONGEST_UNSPACED_WORD) + 1):
            frequencies = _frequencies(run[start:end])
            if frequencies or end == start + 1:
                surprise = 90 - max((frequencies or {}).values(), default=_RARE)
                best[end] = min(best[end], (best[start][0] + surprise, start))
            if frequencies is None:
                break
    words, end = [], len(run)
    while end:
        words.append(run[best[end][1] : end])
        end = best[end][1]
    return words[::-1]


@lru_cache(maxsize=20_000)
def _frequencies(term: str) -> Mapping[str, int] | None:
    """Empty if the term only begins another, and none if it does not even do that."""
    table, wanted = _table(), term.encode(errors="replace")
    low, high = 0, len(table)
    while high - low > _SCANNED_BYTES:
        start = table.rfind(b"\n", 0, (low + high) // 2) + 1
        end = table.find(b"\n", start) + 1
        low, high = (end, high) if table[start:end] < wanted else (low, start)
    lines = b"\n" + table[low : high + _SCANNED_BYTES]  # with the line at `high`, which may be the one
    if (start := lines.find(b"\n" + wanted)) < 0:
        return None
    found, *fields = lines[start : lines.find(b"\n", start + 1)].decode().split()
    return {field[:-2]: int(field[-2:]) for field in fields} if found == term else {}


@cache
def _table() -> mmap.mmap:
    with open(TABLE, "rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
