"""Figures of a search database that queries need again and again."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from .sql import slots
from .vocabulary import Vocabulary


class Extent(NamedTuple):
    passages: int
    bytes: int
    pieces: int


class Counts:
    """Each is worked out once. The database makes new `Counts` after a write."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._run = connection.execute
        self.vocabulary = Vocabulary(connection)
        self.matches = lru_cache(maxsize=4096)(self._matches)
        self.starting_with = lru_cache(maxsize=1024)(self.vocabulary.starting_with)
        self.extent = lru_cache(maxsize=16)(self._extent)
        self.visible = lru_cache(maxsize=16)(self._visible)

    def holders(self, terms: Sequence[str], hidden: tuple[str, ...]) -> dict[str, int]:
        """How many passages outside the `hidden` files have each word or phrase."""
        if hidden or not self.vocabulary.is_copied:
            return {term: self.matches(any_of([term]), hidden) for term in terms}
        copied = self.vocabulary.copied(terms)
        return {term: self.matches(any_of([term]), ()) if " " in term else copied[term] for term in terms}

    def holders_of_any(self, terms: Sequence[str], hidden: tuple[str, ...]) -> int:
        """Of two terms, the passages with both are quicker to count than those with either."""
        if len(terms) > 2:
            return self.matches(any_of(terms), hidden)
        both = self.matches('"{}" AND "{}"'.format(*terms), hidden) if len(terms) == 2 else 0
        return sum(self.holders(terms, hidden).values()) - both

    def _matches(self, match: str, hidden: tuple[str, ...]) -> int:
        return int(self._run(f"SELECT count(*) FROM {self.visible(hidden)}", (match,)).fetchone()[0])

    def _visible(self, hidden: tuple[str, ...]) -> str:
        """A FROM clause for the matches outside the `hidden` files.

        A file's rows make a few runs of ids. Comparing with those takes half the time of `NOT IN`.
        """
        following = "SELECT coalesce(min(id), own.id + 1) FROM passages WHERE id > own.id"
        select = f"SELECT id, ({following}) FROM passages AS own WHERE path IN ({slots(hidden)})"
        edges: set[int] = set()
        for row in self._run(select, hidden):
            edges.symmetric_difference_update(row)  # where one row's span meets the next, there is no edge
        return f"terms WHERE terms MATCH ? AND {_outside_runs(sorted(edges), 0, len(edges))}"

    def _extent(self, hidden: tuple[str, ...]) -> Extent:
        select = "SELECT count(*), coalesce(sum(bytes), 0), count(nullif(piece, 0)) FROM passages"
        return Extent(*self._run(f"{select} WHERE path NOT IN ({slots(hidden)})", hidden).fetchone())

    @cached_property
    def faults(self) -> dict[str, str]:
        return dict(self._run("SELECT path, fault FROM files WHERE fault IS NOT NULL"))


def _outside_runs(edges: Sequence[int], low: int, high: int) -> str:
    """A binary search in SQL. Runs start and stop at `edges`, so an id after an even number of them is outside."""
    if low == high:
        return "0" if low % 2 else "1"
    middle = (low + high) // 2
    below, above = _outside_runs(edges, low, middle), _outside_runs(edges, middle + 1, high)
    return f"CASE WHEN terms.rowid < {edges[middle]} THEN {below} ELSE {above} END"


def any_of(terms: Iterable[str]) -> str:
    """An FTS5 query. Analysed text has no quotation marks, so each term is always one phrase."""
    return " OR ".join([f'"{tokens}"' for tokens in terms])
