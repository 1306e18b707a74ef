"""The rows that BM25 puts first, found without scoring every row that has only a common term."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from math import inf, isqrt
from sqlite3 import Cursor
from typing import NamedTuple

from ..ranking.scoring import LENGTH_EFFECT, SATURATION
from .counts import Extent, any_of

# FTS5's bm25() spends half of a large search on looking up each row's length. So the index keeps no lengths
# (columnsize=0), and a row's id carries its length in its low bits. bm25() then damps every row by the
# constant k1 * (1 - b), and a column weight of that constant over the row's true damping gives BM25 back.
LENGTH_MASK = 0b0111111
_LENGTH_STEP = 4  # the bits hold sqrt(bytes) / 4
_FTS5_K1, _FTS5_B = 1.2, 0.75
_FTS5_LEAST_RARITY = 1e-6
#: The lower, the better. It takes the values of `bm25_values`.
BM25 = f"bm25(terms, ? / (? + ? * (terms.rowid & {LENGTH_MASK}) * (terms.rowid & {LENGTH_MASK})))"

NEAR_THE_BEST = 0.7  #: of its score
_COMMON = 400  # passages; so many take as long to score as two more queries take to start

#: Runs an FTS5 query for so many rows, of at least this score. It gives the id and the `BM25` of each, best first.
Select = Callable[[str, int, float], Cursor]


class Match(NamedTuple):
    query: str  #: for FTS5
    ceiling: float = inf  #: the highest score that it could give


def length_bits(size: int) -> int:
    return min(isqrt(size) // _LENGTH_STEP, LENGTH_MASK)


def bm25_values(whole: Extent) -> tuple[float, float, float]:
    per_step = SATURATION * LENGTH_EFFECT * _LENGTH_STEP**2 * whole.passages / max(whole.bytes, 1)
    return _FTS5_K1 * (1 - _FTS5_B), SATURATION * (1 - LENGTH_EFFECT), per_step


def matches_of(holders: Mapping[str, int], passages: int) -> list[Match]:
    """Queries that between them score every row with any of these terms. The counts are of the whole index.

    The commonest terms are set apart, as long as they weigh less together than the rarest does alone.
    """
    rarity = {term: _rarity(count, passages) for term, count in holders.items() if count}
    common, weight = [], 0.0
    for term in sorted(rarity, key=rarity.__getitem__)[:-1]:
        if holders[term] < _COMMON or weight + rarity[term] > max(rarity.values()):
            break
        common.append(term)
        weight += rarity[term]
    if not common:
        return [Match(any_of(holders))]
    rest = any_of([term for term in holders if term not in common])
    return [
        Match(f"({rest}) AND ({any_of(common)})"),
        Match(rest, (_FTS5_K1 + 1) * (sum(rarity.values()) - weight)),
        Match(any_of(common), (_FTS5_K1 + 1) * weight),
    ]


def leading(select: Select, matches: Iterable[Match], enough: int, most: int) -> dict[int, float]:
    """By id and best first, the scores of the first `enough` rows and of all that tie with them or are near the best.

    It stops at `most` rows. A query that lacks some of a row's terms scores it too low, so its first score holds.
    """
    scores: dict[int, float] = {}
    least = -inf
    for query, ceiling in matches:
        if ceiling < least:
            continue
        with closing(select(query, most, least)) as rows:
            for count, (row, negative) in enumerate(rows, 1):
                if -negative < least:
                    break
                scores.setdefault(row, -negative)
                if count == enough:
                    least = _least(scores, enough)
        least = _least(scores, enough)
    ranked = sorted([(-score, row) for row, score in scores.items() if score >= least])
    return {row: scores[row] for _, row in ranked[:most]}


def _least(scores: dict[int, float], enough: int) -> float:
    ranked = sorted(scores.values(), reverse=True)
    return min(ranked[enough - 1], NEAR_THE_BEST * ranked[0]) if len(ranked) >= enough else -inf


def _rarity(holders: int, passages: int) -> float:
    """The inverse document frequency, as FTS5 reckons it."""
    return max(math.log((passages - holders + 0.5) / (holders + 0.5)), _FTS5_LEAST_RARITY)
