"""Search by words: a query's terms weighed against the index, and the candidates that FTS5 finds for them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ..language.query import Query, Term
from ..storage.bm25 import Match, matches_of
from ..storage.candidates import Candidate, best
from ..storage.counts import any_of
from ..storage.database import FILE_MARK
from ..storage.search_index import Source
from .scoring import Scorer, Weighted, rarity_among, weigh

_CANDIDATES_FOR_KEYWORDS, _CANDIDATES_FOR_A_SENTENCE = 16, 24
_MOST_TERMS = 64
_KIN_LETTERS = 5  # "postgres" is kin to "postgresql", but "port" is not to "portrait"
_LEAST_PREFIX = 3
_MOST_OF = 0.6  # a longer word is a compound, and no kin of its first part
_MOST_KIN = 3
_KIN_SHARE = 0.5
_MOST_NAMED = 3  # a name that more passages have, such as GitHub, is a word like any other
_EVERYWHERE, _FEW = 0.1, 50  # of all passages, and at least so many
_RARE = 0.05  # of all passages


class _Counted(NamedTuple):
    holders: int
    item: Weighted


class WordSearch:
    def __init__(self, sources: Sequence[Source], query: Query) -> None:
        self._sources, self._query = sources, query
        extents = (database.counts.extent(wanted.hidden) for database, wanted in sources)
        passages, size, _ = map(sum, zip(*extents, strict=True))
        asked = [term.tokens for term in query.terms]
        self._holders = self._counts([*asked, *(FILE_MARK + tokens for tokens in asked if " " not in tokens)])
        terms = sorted(self._counted(passages))[:_MOST_TERMS]
        days = [period.token for period in query.periods]
        on_those_days = sum(
            database.counts.matches(any_of(days), wanted.hidden) for database, wanted in sources if days
        )
        finding = [
            item.term.tokens
            for holders, item in terms
            if item.term.whole
            or (query.is_sentence and not item.term.is_common and holders <= max(2, _RARE * passages))
        ]
        self._finding = [*finding, *(days if on_those_days else ())]
        names = [FILE_MARK + tokens for tokens in finding if " " not in tokens]
        self._holders |= self._counts([name for name in names if name not in self._holders])
        self._in_named_files = any_of([name for name in names if self._holders[name]])
        self.scorer = Scorer(
            query,
            [item for _, item in terms],
            mean_bytes=max(size, 1) / max(passages, 1),
            period_weight=rarity_among(on_those_days, passages),
        )
        self._passages = passages

    def whole_weight(self) -> float:
        """The weight of all the query's terms, those that no passage has among them."""
        return sum(
            weigh(term, self._holders[term.tokens] or 1, max(self._passages, 1)).weight
            for term in self._query.terms[:_MOST_TERMS]
        )

    def candidates(self, limit: int) -> Iterator[Candidate]:
        """Enough to choose `limit` hits from. One passage may come twice."""
        is_sentence = self._query.is_sentence
        enough = max(_CANDIDATES_FOR_A_SENTENCE if is_sentence else _CANDIDATES_FOR_KEYWORDS, limit * 3 // 2)
        for database, wanted in self._sources if self._finding else ():
            counts = database.counts
            matches = matches_of(counts.holders(self._finding, ()), counts.extent(()).passages)
            found = best(database, matches, wanted, enough)
            yield from found
            if len(found) < enough:
                continue
            current = {one.passage.place for one in found if one.passage.kind not in ("line", "retired")}
            if len(current) < limit:  # log lines and retired entries took the places
                yield from best(database, matches, replace(wanted, current_only=True), 4 * enough)
            if self._in_named_files:
                named = [Match(f"({any_of(self._finding)}) AND ({self._in_named_files})")]
                yield from best(database, named, wanted, enough // 2)

    def total(self) -> int:
        """The places that match."""
        return sum(
            database.count(self._finding, wanted) for database, wanted in self._sources if self._finding
        )

    def _counted(self, passages: int) -> Iterator[_Counted]:
        """The query's terms that occur at all, and their kin."""
        seen = {term.tokens for term in self._query.terms}
        for term in self._query.terms:
            holders = self._holders[term.tokens]
            if term.is_common and not term.whole and holders > max(_FEW, _EVERYWHERE * passages):
                continue  # it would weigh next to nothing, and take the longest to score
            if holders:
                is_name = term.is_name and holders <= _MOST_NAMED
                yield _Counted(holders, weigh(replace(term, is_name=is_name), holders, passages))
            for word, others in self._kin(term, is_known=holders > 0):
                if word not in seen:
                    seen.add(word)
                    kin = Term(word, word, share=_KIN_SHARE * term.share)
                    yield _Counted(others, weigh(kin, min(passages, holders + others), passages))

    def _kin(self, term: Term, *, is_known: bool) -> list[tuple[str, int]]:
        """The commonest indexed words that extend this one, or that it extends, each with its count."""
        stem = term.tokens
        if not (term.whole and term.is_word) or len(stem) < (_KIN_LETTERS if is_known else _LEAST_PREFIX):
            return []
        found = {
            word: holders
            for source in self._sources
            for word, holders in source.database.counts.starting_with(stem[:_KIN_LETTERS]).items()
            if word != stem
            and (word.startswith(stem) or (stem.startswith(word) and len(word) >= _MOST_OF * len(stem)))
        }
        if len(self._sources) > 1:  # each counted alone, and with passages that the other hides
            found = {word: holders for word, holders in self._counts(sorted(found)).items() if holders}
        return sorted(found.items(), key=lambda pair: -pair[1])[:_MOST_KIN]

    def _counts(self, terms: Sequence[str]) -> dict[str, int]:
        """How many passages have each."""
        counts = dict.fromkeys(terms, 0)
        for database, wanted in self._sources if terms else ():
            for term, holders in database.counts.holders(terms, wanted.hidden).items():
                counts[term] += holders
        return counts
