"""From the rows that a retriever puts first to passages worth scoring, each text once."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ..filter import Filter
from ..passages import Analysed, Passage
from .bm25 import NEAR_THE_BEST, Match, leading
from .database import SearchDatabase

_LOOKED_AT = 64  # rows past the best, for ties, copies and newer notes
_NEWEST = 3
_DEEPEST = 500  # past this many near-equal rows, no newer one is looked for


class Candidate(Struct, frozen=True):
    passage: Passage
    analysed: Analysed
    places: list[tuple[str, int]]  #: its own, and those of the copies that were met on the way to it


class _Row(Struct, frozen=True):
    id: int
    score: float
    passage: Passage  # without its text


def best(database: SearchDatabase, matches: Sequence[Match], wanted: Filter, limit: int) -> list[Candidate]:
    """The `limit` texts that BM25 puts first, and the newest few of those that come near the best."""
    select = database.selector(wanted)
    enough, most = limit + 1, limit + _LOOKED_AT
    while True:
        scores = leading(select, matches, enough, most)
        rows = [_Row(row, scores[row], passage) for row, passage in database.without_texts(scores)]
        if len(rows) < enough:
            break
        has_enough = len({row.passage.copy_key for row in rows}) > limit
        is_crowded = (
            most < _DEEPEST and rows[-1].passage.day and rows[-1].score >= NEAR_THE_BEST * rows[0].score
        )
        if len(rows) == most and (is_crowded or not has_enough):
            most *= 8
        elif has_enough:
            break
        else:  # copies took the places
            enough = most
    # Among the rows that were read, ties do not go by the order in which files were indexed.
    rows.sort(key=lambda row: (-row.score, -(row.passage.day or 0), row.passage.path, row.passage.start))
    near = [row for row in rows[limit:] if row.passage.day and row.score >= NEAR_THE_BEST * rows[0].score]
    newest = sorted(near, key=lambda row: -(row.passage.day or 0))[:_NEWEST]
    return _distinct(database, [*newest, *rows], limit + len(newest))


def first(database: SearchDatabase, rows: Sequence[int], limit: int) -> list[Candidate]:
    """The first `limit` texts of these rows."""
    return _distinct(
        database, (_Row(row, 0, passage) for row, passage in database.without_texts(rows)), limit
    )


def _distinct(database: SearchDatabase, rows: Iterable[_Row], limit: int) -> list[Candidate]:
    """Of copies that score the same, the one with the shortest path is taken for the original."""
    originals: dict[int, _Row] = {}
    places: dict[int, list[tuple[str, int]]] = {}
    for row in rows:
        key = row.passage.copy_key
        if known := originals.get(key):
            originals[key] = min(known, row, key=lambda copy: (-copy.score, len(copy.passage.path)))
        elif len(originals) < limit:
            originals[key], places[key] = row, []
        else:
            break
        places[key].append(row.passage.place)
    passages = {row.id: row.passage for row in originals.values()}
    return [
        Candidate(replace(passages[row], text=text), analysed, places[passages[row].copy_key])
        for row, text, analysed in database.texts(passages)
    ]
