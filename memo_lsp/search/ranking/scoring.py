"""The score of a passage for a query.

BM25 over the whole passage says whether it is about the query. The other parts say whether it holds an
answer: the terms in one sentence, near one another, and on the day that the query names.
docs/search.md says how their weights were chosen.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from datetime import date
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from ...index.fold import fold
from ..language.periods import Period
from ..language.query import Query, Term
from ..language.terms import SENTENCE_END
from ..passages import Analysed, Kind, Passage

SATURATION = 1.6  #: BM25's k1
LENGTH_EFFECT = 0.75  #: BM25's b
HEADING_REPEATS = 2  #: a word in the heading counts as this many more in the text

_HEADING = 0.95  # as much as if each sentence had the term, and a little more
_AROUND = 0.8  # for a term in the titles above, or in the file's own words
_AS_SPELLED = 0.5
_BEST_SENTENCE = 0.4
_SECOND_SENTENCE = 0.2
_BEST_WINDOW = 0.4
_WINDOW_BYTES = 280  # some 60 English words or 90 Chinese characters
_PERIOD = 2.0
_DAYS_TO_HALVE_AFTER, _DAYS_TO_HALVE_BEFORE = 7, 2  # notes are mostly written after the event
_MOST_OCCURRENCES = 200
KIND_FACTORS = dict.fromkeys(get_args(Kind), 0.5) | {"section": 1, "entry": 1}
_SENTENCE_END = SENTENCE_END.encode()

_Occurrence = tuple[int, bytes, float]  # where in the body a term is, its needle and its weight


class Weighted(Struct, frozen=True, order=True):
    term: Term
    needle: bytes
    weight: float


class Scored(Struct, frozen=True):
    score: float
    passage: Passage
    analysed: Analysed
    matched: list[Weighted]
    is_exact: bool  #: it has every word of the query, or a name such as `ERR_4021` that is in it
    alike_line: int | None = None  #: where a model found it most like the query

    @property
    def has_words(self) -> bool:
        return any(item.term.whole for item in self.matched)

    def scoring(self, score: float) -> Scored:
        return replace(self, score=score)


def rarity_among(holders: int, passages: int) -> float:
    return math.log(1 + (passages - holders + 0.5) / (holders + 0.5))


def weigh(term: Term, holders: int, passages: int) -> Weighted:
    """A term that `holders` of all the `passages` have."""
    return Weighted(term, term.needle, term.share * rarity_among(holders, passages))


class Scorer:
    def __init__(
        self, query: Query, terms: Sequence[Weighted], mean_bytes: float, period_weight: float
    ) -> None:
        self._terms = terms
        self._periods, self._period_weight = query.periods, _PERIOD * period_weight
        self._words = {term.needle for term in query.terms if term.whole}
        self._names = {item.needle for item in terms if item.term.is_name}
        self._accented = [
            item for item in terms if item.term.tokens.isascii() and not item.term.word.isascii()
        ]
        self._mean_bytes = mean_bytes

    def score(self, passage: Passage, analysed: Analysed) -> Scored:
        heading, trail, body, file = analysed.heading, analysed.trail, analysed.body, analysed.file
        damping = SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * len(body) / self._mean_bytes)
        score = 0.0
        matched = []
        found = set()
        occurrences: list[_Occurrence] = []
        for item in self._terms:
            needle, weight = item.needle, item.weight
            is_in_heading = heading.find(needle) >= 0  # twice as quick as `in`, for bytes
            count, position = 0, body.find(needle)
            while position >= 0 and count < _MOST_OCCURRENCES:
                if not is_in_heading:
                    occurrences.append((position, needle, weight))
                count, position = count + 1, body.find(needle, position + 1)
            if is_in_heading:
                count += HEADING_REPEATS
                score += _HEADING * weight
            elif (file and file.find(needle) >= 0) or (trail and not count and trail.find(needle) >= 0):
                score += _AROUND * weight
            if count:
                score += weight * count / (count + damping)
                matched.append(item)
                found.add(needle)
        if occurrences:
            occurrences.sort()
            best, second = _best_sentences(occurrences, body)
            score += (
                _BEST_SENTENCE * best + _SECOND_SENTENCE * second + _BEST_WINDOW * _best_window(occurrences)
            )
        if self._accented and matched:  # "año" finds "ano" too, but after "año"
            text = fold(passage.text)
            score += _AS_SPELLED * sum(item.weight for item in self._accented if item.term.word in text)
        if self._periods and passage.day:
            score += self._period_weight * max(_nearness(period, passage.day) for period in self._periods)
        is_exact = bool(self._names & found or (self._words and self._words <= found))
        return Scored(score * KIND_FACTORS[passage.kind], passage, analysed, matched, is_exact)


def _best_sentences(occurrences: Sequence[_Occurrence], body: bytes) -> list[float]:
    """The weights of the two heaviest sentences. A term counts once in each."""
    weights, end = [0.0], -1
    for position, needle, weight in occurrences:
        if position > end:
            end = body.find(_SENTENCE_END, position) % (len(body) + 1)
            inside = {needle}
            weights.append(weight)
        elif needle not in inside:
            inside.add(needle)
            weights[-1] += weight
    weights.sort()
    return weights[:-3:-1]


def _best_window(occurrences: Sequence[_Occurrence]) -> float:
    """The most weight of distinct terms within `_WINDOW_BYTES`."""
    latest: dict[bytes, int] = {}
    best = inside = 0.0
    first = 0
    for index, (position, needle, weight) in enumerate(occurrences):
        while position - occurrences[first][0] > _WINDOW_BYTES:
            _, leaving, its_weight = occurrences[first]
            if latest[leaving] == first:
                inside -= its_weight
            first += 1
        if needle not in latest or latest[needle] < first:
            inside += weight
            if inside > best:
                best = inside
        latest[needle] = index
    return best


def _nearness(period: Period, day: int) -> float:
    days = period.days_until(date.fromordinal(day))
    halvings = days / _DAYS_TO_HALVE_AFTER if days > 0 else -days / _DAYS_TO_HALVE_BEFORE
    return math.pow(0.5, halvings)
