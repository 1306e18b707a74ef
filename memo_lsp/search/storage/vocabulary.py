"""How many passages have each term.

FTS5 counts a term's passages one by one, which is slow for a common term. So an idle server copies all the counts
into a table, and from then on every write corrects them. Until the copy is whole, FTS5 answers, with the same figures.
"""

from __future__ import annotations

import sqlite3
import string
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import closing

from .sql import json_list

TOKENIZER = "ascii tokenchars '+#'"
SCHEMA = (
    "CREATE VIRTUAL TABLE term_counts USING fts5vocab(terms, row)",
    # The empty term is added last, and says that the copy is whole.
    "CREATE TABLE copied_counts (term TEXT PRIMARY KEY, doc) WITHOUT ROWID",
    # A purge empties every index, and one made by an older version knows nothing of this table.
    """CREATE TRIGGER emptied AFTER DELETE ON files WHEN NOT EXISTS (SELECT 1 FROM files)
        BEGIN DELETE FROM copied_counts; END""",
)

_MOST_KEPT = 4096
_TOKEN_BYTES = {*(string.ascii_letters + string.digits + "+#").encode(), *range(0x80, 0x100)}
_AS_TOKENIZED = bytes(byte if byte in _TOKEN_BYTES else ord(" ") for byte in range(256)).lower()


class Vocabulary:
    """It is of one state of the database: make a new one for each write, and after another process has written."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection, self._run = connection, connection.execute
        self.is_copied = self._is_whole()
        self._looked_up: dict[str, int] = {}
        self._changes: Counter[bytes] = Counter()
        self._has_changed = False

    def starting_with(self, prefix: str) -> dict[str, int]:
        table = "copied_counts" if self.is_copied else "term_counts"
        select = f"SELECT term, doc FROM {table} WHERE term >= ? AND term < ?"
        return dict(self._run(select, (prefix, prefix + "\U0010ffff")))

    def copied(self, terms: Sequence[str]) -> Mapping[str, int]:
        """The counts of at least these terms. Ask only if `is_copied`."""
        if len(self._looked_up) > _MOST_KEPT:
            self._looked_up.clear()
        if new := [term for term in terms if term not in self._looked_up]:
            select = (
                "SELECT value, coalesce(doc, 0) FROM json_each(?) LEFT JOIN copied_counts ON term = value"
            )
            self._looked_up.update(self._run(select, (json_list(new),)))
        return self._looked_up

    def copy_more(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        (last,) = self._run("SELECT coalesce(max(term), '') FROM copied_counts").fetchone()
        rows = []
        select = "SELECT term, doc FROM term_counts WHERE term >= ?1 AND term != ?1"
        with closing(self._run(select, (last,))) as counts:
            for row in counts:
                rows.append(row)
                if time.monotonic() > deadline:
                    break
            else:
                rows.append(("", 0))
        self._connection.executemany("INSERT INTO copied_counts VALUES (?, ?)", rows)

    def drop_copy(self) -> None:
        self._run("DELETE FROM copied_counts")
        self.is_copied = False

    def note(self, tokens: str, change: int) -> None:
        """A passage with these tokens was added (1) or removed (-1)."""
        self._has_changed = True
        if self.is_copied:
            self._changes.update(dict.fromkeys(tokens.encode().translate(_AS_TOKENIZED).split(), change))

    def save(self) -> None:
        """Call it before the write is committed. A copy that was only begun starts again."""
        if not self._has_changed:
            return
        if not self._is_whole():
            self.drop_copy()
            return
        changes = [(term.decode(), change) for term, change in self._changes.items() if change]
        add = "INSERT INTO copied_counts VALUES (?, ?) ON CONFLICT (term) DO UPDATE SET doc = doc + excluded.doc"
        self._connection.executemany(add, changes)
        gone = [(term,) for term, change in changes if change < 0]
        self._connection.executemany("DELETE FROM copied_counts WHERE term = ? AND doc = 0", gone)

    def _is_whole(self) -> bool:
        return self._run("SELECT 1 FROM copied_counts WHERE term = ''").fetchone() is not None
