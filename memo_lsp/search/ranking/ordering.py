"""From scored passages to the order of the hits."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

from msgspec import Struct

from ..language.query import Query
from .scoring import Scored

# With few words in the query or in the passage, scores this near differ by little but the passages' lengths.
_NEAR_EQUAL = 0.9
_FEW_TERMS, _SHORT_CHARS = 2, 1000
_SAME_FILE = 0.8  # of the score of a file's second hit, and once more of its later ones
_MOST_OVERTAKEN = 200
_BELOW = 0.95
_MOST_LINES = 5
_PRECISION = 1e6  # scores nearer than this tie, whatever the order in which their parts were added


def in_order(scored: Iterable[Scored], query: Query | None) -> list[Scored]:
    """One hit for each place, and one for all the copies of a text. With no `query`, age does not count."""
    hits = _distinct(sorted(_with_retired_below(list(scored)), key=_order))
    scores = [item.score for item in hits]
    if query and not query.periods:
        hits = _newest_first(hits, query)
    return sorted(_spread_over_files(hits, scores), key=lambda item: -round(item.score * _PRECISION))


def with_few_lines(ordered: list[Scored], limit: int) -> tuple[list[Scored], int]:
    """The first `limit` hits, and how many lines of a log were dropped to leave the others room."""
    lines = [at for at, item in enumerate(ordered) if item.passage.kind == "line"]
    if not lines:
        return ordered[:limit], 0
    others = len(ordered) - len(lines)
    room = min(_MOST_LINES, max(math.ceil(limit / 3), limit - others)) if others else len(lines)
    dropped = set(lines[room:])
    return [item for at, item in enumerate(ordered) if at not in dropped][:limit], len(dropped)


def _order(item: Scored) -> tuple[int, int, str, int]:
    return -round(item.score * _PRECISION), -(item.passage.day or 0), item.passage.path, item.passage.start


def _with_retired_below(scored: list[Scored]) -> list[Scored]:
    """Whatever its own score, what is retired follows its successor, and all in force that has the same terms."""

    def lowered(old: Scored) -> Scored:
        above = [
            new.score
            for new in scored
            if new.passage.kind in ("entry", "section")
            and (new.passage.address == old.passage.successor or set(new.matched) >= set(old.matched))
        ]
        return old.scoring(min([old.score, *(_BELOW * score for score in above)]))

    return [lowered(item) if item.passage.kind in ("retired", "struck") else item for item in scored]


def _distinct(ordered: list[Scored]) -> list[Scored]:
    places: dict[tuple[str, int], Scored] = {}
    texts: dict[int, Scored] = {}
    for item in ordered:
        if places.setdefault(item.passage.place, item) is item:
            texts.setdefault(item.passage.copy_key, item)
    return list(texts.values())


def _spread_over_files(ordered: Iterable[Scored], scores: Iterable[float]) -> Iterator[Scored]:
    """Each with the score of its place, lowered so that the sections of one long file do not take every place."""
    factors: dict[str, float] = {}
    for item, score in zip(ordered, scores, strict=True):
        path = item.passage.path
        if path in factors:
            score *= factors[path]
        factors[path] = _SAME_FILE**2 if path in factors else _SAME_FILE
        yield item if score == item.score else item.scoring(score)


class _Waiting(Struct, eq=False):
    item: Scored
    score: float
    day: int
    alike: list[object]  #: what a hit must share with this one to take its place


def _newest_first(ordered: list[Scored], query: Query) -> list[Scored]:
    """A hit takes the place of an older one that has the same terms and scores little more."""
    is_short = sum([term.whole for term in query.terms]) <= _FEW_TERMS
    waiting = []
    for item in ordered:
        words = [one.needle for one in item.matched if one.term.whole]
        waiting.append(_Waiting(item, item.score, item.passage.day or 0, [item.passage.kind, words]))
    placed = []
    while waiting:
        best = chosen = waiting[0]
        if best.day and (is_short or len(best.item.passage.text) < _SHORT_CHARS):
            least = _NEAR_EQUAL * best.score
            for other in waiting[1:_MOST_OVERTAKEN]:
                if other.score < least:
                    break
                if other.day > chosen.day and other.alike == best.alike:
                    chosen = other
        waiting.remove(chosen)
        placed.append(chosen.item)
    return placed
