"""Passages in SQLite, with an FTS5 index of their terms. Several processes may share one file."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from functools import lru_cache
from operator import attrgetter
from typing import Any

import msgspec
from msgspec.structs import astuple, replace

from ..filter import Filter
from ..language.periods import periods_around
from ..language.terms import JOINERS, analyse, index_tokens
from ..passages import Analysed, Passage, Wording
from ..ranking.scoring import HEADING_REPEATS
from . import vocabulary
from .bm25 import BM25, LENGTH_MASK, Select, bm25_values, length_bits
from .counts import Counts, any_of
from .sql import json_list, listed, slots

FORMAT = 9  #: raise it whenever the same file would be stored differently
FILE_MARK = "+"  #: before each token of `Wording.file` in the index, so that those make no hit alone

#: The fields of a passage that a query filters or sorts by. All of it but its text is also in `packed`, to be read
#: from there: the sqlite3 module is slow to hand over each column.
_FIELDS = (
    *("path", "line", "end", "piece", "layout", "area", "kind"),
    *("day", "emotions", "topic", "copy_key", "meaning_key"),
)
_COLUMNS = ", ".join(f'"{name}"' for name in (*_FIELDS, "packed"))
_SLOTS = ", ".join("?" * (len(_FIELDS) + 1))
_ADD_PASSAGE = f"INSERT INTO passages VALUES (?, ?, ?, ?, {_SLOTS})"
_SCHEMA = (
    # `stamp` is null while a file's passages are being replaced.
    "CREATE TABLE files (path TEXT PRIMARY KEY, stamp TEXT, fault TEXT) WITHOUT ROWID",
    # `edition` names the version of the file in which the passage was last seen.
    f"CREATE TABLE passages (id INTEGER PRIMARY KEY, digest, edition, bytes, {_COLUMNS})",
    "CREATE UNIQUE INDEX passages_of_file ON passages (path, digest)",
    "CREATE INDEX passages_of_text ON passages (copy_key)",
    # `context` and `wording` are for a model. `wording` is null where it is the same as `text`.
    "CREATE TABLE texts (id INTEGER PRIMARY KEY, analysed, text, context, wording)",
    f"""CREATE VIRTUAL TABLE terms USING fts5(
        tokens, content='', columnsize=0, tokenize="{vocabulary.TOKENIZER}")""",
    *vocabulary.SCHEMA,
)

_IS_PIECE = LENGTH_MASK + 1  # one more bit of the id, so that counting places need not look up every row
_MERGED_PAGES = 30  # in one step, which then takes a few milliseconds
_BUSY_SECONDS = 0.05

#: The low bits of its id, its digest, its bytes, its columns in `passages` and in `texts`, and its tokens.
NewRow = tuple[int, int, int, list[Any], tuple[Any, ...], str]

_fields_of = attrgetter(*_FIELDS)
_pack = msgspec.msgpack.Encoder().encode
_unpack_passage = msgspec.msgpack.Decoder(Passage).decode
_unpack_analysed = msgspec.msgpack.Decoder(Analysed).decode


class SearchDatabase:
    """With no location, it is private to this process and gone with it.

    The journal is the rollback kind. A write-ahead log maps a file into memory, and a process dies if that
    file is cut short under it; a cache must be safe to damage at any moment.
    """

    def __init__(self, location: str | None) -> None:
        self._connection = sqlite3.connect(
            location or ":memory:", timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        self._run = self._connection.execute
        self._data_version: int | None = None
        self._has_written = False
        self.counts: Counts  #: as of the last transaction
        self.disturbed = True  #: whether another process may have written since `stamps` was last read

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def transaction(self, *, writes: bool = False) -> Iterator[None]:
        """One unchanging view, and all its writes or none."""
        if self._data_version is None:
            self._prepare()
        self._run("BEGIN IMMEDIATE" if writes else "BEGIN")
        with self._connection:
            known, self._data_version = self._data_version, self._run("PRAGMA data_version").fetchone()[0]
            self.disturbed |= known != self._data_version
            if writes or self._has_written or known != self._data_version:
                self.counts = Counts(self._connection)
            self._has_written = writes  # which may yet be rolled back
            yield
            if writes:
                self.counts.vocabulary.save()

    def tidy(self, seconds: float, *, has_begun: bool) -> bool:
        """One step towards an index that is quicker to search. Says whether there is more to do.

        A build leaves the index in some ten segments, each of which a query must look through. They are merged
        into one, and then the vocabulary is copied. A whole copy is the sign that both were done.
        """
        with self.transaction():
            if self.counts.vocabulary.is_copied:
                return False
        with self.transaction(writes=True):
            before = self._connection.total_changes
            # FTS5's manual: a negative number begins a merge of all segments, and a positive one goes on with it.
            pages = _MERGED_PAGES if has_begun else -_MERGED_PAGES
            self._run("INSERT INTO terms (terms, rank) VALUES ('merge', ?)", (pages,))
            is_merged = self._connection.total_changes - before < 2
            if is_merged and not self.counts.vocabulary.is_copied:
                self.counts.vocabulary.copy_more(seconds)
        return True

    def _prepare(self) -> None:
        self._run("PRAGMA journal_mode = TRUNCATE")
        self._run("PRAGMA synchronous = OFF")
        self._run("PRAGMA temp_store = MEMORY")
        self._run("PRAGMA cache_size = -5000")
        if not self._run("PRAGMA user_version").fetchone()[0]:
            self._run("BEGIN IMMEDIATE")
            with self._connection:
                if not self._run("PRAGMA user_version").fetchone()[0]:
                    for statement in (*_SCHEMA, f"PRAGMA user_version = {FORMAT}"):
                        self._run(statement)

    def stamps(self) -> dict[str, str | None]:
        stamps = dict(self._run("SELECT path, stamp FROM files"))
        self.disturbed = False
        return stamps

    def stamp(self, path: str) -> str | None:
        row = self._run("SELECT stamp FROM files WHERE path = ?", (path,)).fetchone()
        return row[0] if row else None

    def mark(self, path: str, stamp: str | None, fault: str | None = None) -> None:
        self._run("REPLACE INTO files VALUES (?, ?, ?)", (path, stamp, fault))

    def forget(self, path: str) -> None:
        self._run("DELETE FROM files WHERE path = ?", (path,))

    def put(self, passage: Passage, wording: Wording, digest: int, edition: int) -> None:
        """Store a passage. One that the file had before only has its place brought up to date."""
        update = f"UPDATE passages SET (edition, {_COLUMNS}) = (?, {_SLOTS}) WHERE path = ? AND digest = ?"
        if not self._run(update, (edition, *_place(passage), passage.path, digest)).rowcount:
            self.add([new_row(passage, wording, digest)], edition)

    def add(self, rows: Iterable[NewRow], edition: int) -> None:
        """Store passages that are not there yet."""
        last = self._run("SELECT coalesce(max(id), 0) FROM passages").fetchone()[0]
        for marks, digest, size, place, texts, tokens in rows:
            last = (last | LENGTH_MASK | _IS_PIECE) + 1 + marks
            self._run(_ADD_PASSAGE, (last, digest, edition, size, *place))
            self._run("INSERT INTO texts VALUES (?, ?, ?, ?, ?)", (last, *texts))
            self._run("INSERT INTO terms (rowid, tokens) VALUES (?, ?)", (last, tokens))
            self.counts.vocabulary.note(tokens, 1)

    def editions(self, path: str) -> dict[int, int]:
        """The edition of each passage of a file, by its digest."""
        return dict(self._run("SELECT digest, edition FROM passages WHERE path = ? ORDER BY id", (path,)))

    def remove(self, path: str, digest: int) -> None:
        select = "SELECT id, day, analysed FROM passages JOIN texts USING (id) WHERE path = ? AND digest = ?"
        for row, day, analysed in self._run(select, (path, digest)).fetchall():
            tokens = _tokens(_unpack_analysed(analysed), day)
            self._run("INSERT INTO terms (terms, rowid, tokens) VALUES ('delete', ?, ?)", (row, tokens))
            self.counts.vocabulary.note(tokens, -1)
            self._run("DELETE FROM passages WHERE id = ?", (row,))
            self._run("DELETE FROM texts WHERE id = ?", (row,))

    def count(self, terms: Sequence[str], wanted: Filter) -> int:
        """The places that have any of these terms, however many of their pieces do."""
        match = any_of(terms)
        if wanted.only_hides:
            rows = self.counts.holders_of_any(terms, wanted.hidden)
        else:
            source, values = _joined(match, wanted)
            rows = self._run(f"SELECT count(*) FROM {source}", values).fetchone()[0]
        if self.counts.extent(()).pieces:
            source, values = _joined(match, wanted)
            repeats = "SELECT count(*) - count(DISTINCT line || ' ' || path)"
            rows -= self._run(f"{repeats} FROM {source} AND terms.rowid & {_IS_PIECE}", values).fetchone()[0]
        return rows

    def selector(self, wanted: Filter) -> Select:
        weights = bm25_values(self.counts.extent(()))

        def select(match: str, limit: int, least: float) -> sqlite3.Cursor:
            source, values = self._matching(match, wanted)
            if least > 0:
                source, values = f"{source} AND score <= ?", [*values, -least]
            query = f"SELECT terms.rowid, {BM25} AS score FROM {source} ORDER BY score LIMIT ?"
            return self._run(query, (*weights, *values, limit))

        return select

    def without_texts(self, rows: Iterable[int]) -> list[tuple[int, Passage]]:
        """Each of these rows with its passage, in the same order."""
        found = self._run(f"SELECT id, packed FROM {listed('passages')}", (json_list(rows),))
        return [(row, _unpack_passage(packed)) for row, packed in found]

    def texts(self, rows: Iterable[int]) -> list[tuple[int, str, Analysed]]:
        found = self._run(f"SELECT id, text, analysed FROM {listed('texts')}", (json_list(rows),))
        return [(row, text, _unpack_analysed(analysed)) for row, text, analysed in found]

    def holders(self, copy_keys: Sequence[int], wanted: Filter) -> list[tuple[int, str]]:
        """Each of these keys with each file that has its text."""
        condition, values = wanted.sql()
        select = f"SELECT copy_key, path FROM passages WHERE copy_key IN ({slots(copy_keys)}) AND {condition}"
        return sorted(self._run(select, (*copy_keys, *values)))

    def rows(self, wanted: Filter) -> list[int]:
        condition, values = wanted.sql()
        return [row for (row,) in self._run(f"SELECT id FROM passages WHERE {condition}", values)]

    def meaning_keys(self) -> dict[int, int]:
        """By row."""
        return dict(self._run("SELECT id, meaning_key FROM passages"))

    def wordings(self, rows: Sequence[int]) -> list[tuple[int, str, str, str]]:
        """The `meaning_key`, path, context and body of each."""
        select = (
            "SELECT meaning_key, path, context, coalesce(wording, text) FROM passages JOIN texts USING (id)"
        )
        return self._run(
            f"{select} WHERE id IN (SELECT value FROM json_each(?))", (json_list(rows),)
        ).fetchall()

    def _matching(self, match: str, wanted: Filter) -> tuple[str, list[Any]]:
        return (self.counts.visible(wanted.hidden), [match]) if wanted.only_hides else _joined(match, wanted)

    def passages(self, wanted: Filter) -> Iterator[Passage]:
        """In the order of their paths and lines."""
        condition, values = wanted.sql()
        select = f"SELECT packed, text FROM passages JOIN texts USING (id) WHERE {condition}"
        for packed, text in self._run(f"{select} ORDER BY path, line, piece", values):
            yield replace(_unpack_passage(packed), text=text)

    def has(self, wanted: Filter) -> bool:
        condition, values = wanted.sql()
        return self._run(f"SELECT 1 FROM passages WHERE {condition} LIMIT 1", values).fetchone() is not None


def new_row(passage: Passage, wording: Wording, digest: int) -> NewRow:
    analysed = Analysed(
        _analysed(wording.heading),
        _analysed_again(wording.trail),
        _analysed(wording.body),
        _analysed_again(wording.file),
    )
    size = len(analysed.body)
    marks = length_bits(size) | (_IS_PIECE if passage.piece else 0)
    body = None if wording.body == passage.text else _storable(wording.body)
    texts = (_pack(analysed), _storable(passage.text), _storable(wording.context), body)
    return marks, digest, size, _place(passage), texts, _tokens(analysed, passage.day)


def _place(passage: Passage) -> list[Any]:
    stored = replace(passage, text="")
    try:
        packed = _pack(stored)
    except UnicodeEncodeError:
        fields: list[Any] = [_storable(v) if isinstance(v, str) else v for v in astuple(stored)]
        packed = _pack(stored := Passage(*fields))
    return [*_fields_of(stored), packed]


def _analysed(text: str) -> bytes:
    return analyse(text).encode() if text else b""


_analysed_again = lru_cache(maxsize=16)(_analysed)  # for what a passage shares with the one before


def _tokens(analysed: Analysed, day: int | None) -> str:
    own = index_tokens(analysed.heading.decode()) * HEADING_REPEATS + index_tokens(analysed.body.decode())
    return " ".join([own, *_shared_tokens(analysed.file, day)])


@lru_cache(maxsize=16)
def _shared_tokens(file: bytes, day: int | None) -> list[str]:
    periods = [period.token for period in periods_around(date.fromordinal(day))] if day else []
    names = [FILE_MARK + token for token in index_tokens(file.decode()).split() if token not in JOINERS]
    return names + periods


def _joined(match: str, wanted: Filter) -> tuple[str, list[Any]]:
    condition, values = wanted.sql()
    source = f"terms CROSS JOIN passages ON id = terms.rowid WHERE terms MATCH ? AND {condition}"
    return source, [match, *values]


def _storable(text: str) -> str:
    """An editor can send half of a surrogate pair, which SQLite will not take."""
    return text if text.isascii() else text.encode(errors="replace").decode()
