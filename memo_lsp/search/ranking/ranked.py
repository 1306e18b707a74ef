"""Ranked search: the retrievers find candidates, and their scores make one order."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from ..language.query import Query
from ..passages import Analysed, Passage
from ..storage.candidates import Candidate
from ..storage.search_index import Source
from .ordering import in_order, with_few_lines
from .scoring import KIND_FACTORS, Scored
from .words import WordSearch

_WORDS = 4.0  # a passage that has all the words gains about as much as this many standard deviations
_LEAST_LIKENESS = 1.0  # in standard deviations, of a hit that has none of the words
_MOST_BESIDE_EXACT = 3  # such hits


class Likeness(Protocol):
    """A second retriever's view of one query."""

    best: float  #: the highest figure that `of` can give

    def candidates(self, limit: int) -> list[Candidate]: ...

    def of(self, passage: Passage) -> tuple[float, int]:
        """By how many standard deviations it is more like the query than the mean, and on which line."""


class Ranking(NamedTuple):
    hits: list[Scored]
    total: int
    lines_dropped: int


def rank(sources: Sequence[Source], query: Query, limit: int, likeness: Likeness | None) -> Ranking:
    words = WordSearch(sources, query)
    found = {(one.passage.place, one.passage.piece): one for one in words.candidates(limit)}
    lines = sources[0].wanted.lines
    scored = [words.scorer.score(one.passage, _confined(one, lines)) for one in found.values()]
    if lines:
        scored = [item for item in scored if item.has_words]
    ordered = in_order(scored, query)
    # Copies, and places that match only outside `lines`, are no hits of their own.
    seen = {place for one in found.values() for place in one.places}
    total = words.total() - len(seen) + len(ordered)
    if likeness:
        more = [
            one for one in likeness.candidates(limit) if (one.passage.place, one.passage.piece) not in found
        ]
        scored += [words.scorer.score(one.passage, _confined(one, lines)) for one in more]
        fused = in_order(_fused(scored, likeness, words.whole_weight()), None)
        ordered = _after_exact(ordered, fused)
        total = max(total + sum(not item.has_words for item in ordered), len(ordered))
    hits, lines_dropped = with_few_lines(ordered, limit)
    return Ranking(hits, total, lines_dropped)


def _confined(candidate: Candidate, lines: range | None) -> Analysed:
    """A passage's words on these lines alone: a handbook's `####` section is only a part of one."""
    passage, analysed = candidate.passage, candidate.analysed
    if not lines:
        return analysed
    rows = enumerate(analysed.body.split(b"\n"), passage.start)
    body = b"\n".join(row if line in lines else b"" for line, row in rows)
    return replace(analysed, heading=analysed.heading if passage.line in lines else b"", body=body)


def _fused(scored: list[Scored], likeness: Likeness, whole_weight: float) -> list[Scored]:
    """Words count by how much of the query they cover, so they say little when it is in another language."""
    fused = []
    for item in scored:
        deviations, line = likeness.of(item.passage)
        score = max(deviations, 0) * KIND_FACTORS[item.passage.kind] + _WORDS * item.score / whole_weight
        if item.has_words or deviations >= min(_LEAST_LIKENESS, likeness.best):
            fused.append(replace(item, score=score, alike_line=line))
    return fused


def _after_exact(by_words: list[Scored], fused: list[Scored]) -> list[Scored]:
    """The order by words stands down to the last exact match, and the fused order goes on from there."""
    kept = by_words[: max((at for at, item in enumerate(by_words, 1) if item.is_exact), default=0)]
    places, texts = {item.passage.place for item in kept}, {item.passage.copy_key for item in kept}
    rest = [item for item in fused if item.passage.place not in places and item.passage.copy_key not in texts]
    if kept:
        unwanted = set([item.passage.place for item in rest if not item.has_words][_MOST_BESIDE_EXACT:])
        rest = [item for item in rest if item.passage.place not in unwanted]
    scale = min(1, kept[-1].score / rest[0].score) if kept and rest and rest[0].score else 1
    return kept + [item.scoring(item.score * scale) for item in rest]
