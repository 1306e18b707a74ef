"""From scored passages to the order of the hits."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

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
    others = len(ordered) - len(lines)
    room = min(_MOST_LINES, max(math.ceil(limit / 3), limit - others)) if others else len(lines)
    dropped = set(lines[room:])
    return [item for at, item in enumerate(ordered) if at not in dropped][:limit], len(dropped)


def _order(item: Scored) -> tuple[int, int, str, int]:
    return -round(item.score * _PRECISION), -(item.passage.day or 0), item.passage.path, item.passage.start


def _with_retired_below(scored: list[Scored]) -> list[Scored]:
    """Whatever its own score, what is retired follows its successor, and all in force that has the same terms."""
    current = [item for item in scored if item.passage.kind in ("entry", "section")]

    def lowered(old: Scored) -> Scored:
        above = [
            new.score
            for new in current
            if new.passage.address == old.passage.successor or set(new.matched) >= set(old.matched)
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


def _words(item: Scored) -> list[str]:
    return [one.term.tokens for one in item.matched if one.term.whole]


def _newest_first(ordered: list[Scored], query: Query) -> list[Scored]:
    """A hit takes the place of an older one that has the same terms and scores little more."""
    is_short = sum([term.whole for term in query.terms]) <= _FEW_TERMS
    waiting, placed = list(ordered), []
    while waiting:
        best, chosen = waiting[0], 0
        day, least = best.passage.day, _NEAR_EQUAL * best.score
        if day and (is_short or len(best.passage.text) < _SHORT_CHARS):
            for at, other in enumerate(waiting):
                if other.score < least or at == _MOST_OVERTAKEN:
                    break
                its_day = other.passage.day or 0
                if (
                    its_day > day
                    and other.passage.kind == best.passage.kind
                    and _words(other) == _words(best)
                ):
                    day, chosen = its_day, at
        placed.append(waiting.pop(chosen))
    return placed
