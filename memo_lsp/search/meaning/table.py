"""All of a workspace's vectors in one matrix, and how like a query each passage is."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from ..filter import Filter
from ..passages import Passage
from ..storage.candidates import Candidate, first
from ..storage.search_index import Source
from .model import STORED, Vectors
from .vector_file import Embedded

_CANDIDATES = 16


class Table:
    def __init__(self, keys: Mapping[int, int], embedded: Mapping[int, Embedded]) -> None:
        """`keys` are by row of the word index. At least one must be embedded."""
        known = {row: one for row, key in keys.items() if (one := embedded.get(key))}
        self.passages = len(known)
        counts = [len(one.rows) // 4 for one in known.values()]
        ends = np.cumsum(counts).tolist()
        self.rows = np.repeat(list(known), counts)
        self.lines = np.frombuffer(b"".join(one.rows for one in known.values()), "<u4")
        self.spans = {
            one.key: slice(end - count, end)
            for one, count, end in zip(known.values(), counts, ends, strict=True)
        }
        numbers = np.frombuffer(b"".join(one.vectors for one in known.values()), STORED)
        self._matrix = numbers.astype(np.float32).reshape(len(self.rows), -1)

    def likeness(self, source: Source, query: Vectors) -> _Likeness:
        """Models differ in the range of their cosines, so each is measured against all the others."""
        cosines = np.einsum("ij,j", self._matrix, query)  # `@` would wake a thread on every core
        return _Likeness(self, source, (cosines - cosines.mean()) / max(cosines.std(), 1e-6))


class _Likeness:
    def __init__(self, table: Table, source: Source, deviations: Vectors) -> None:
        self._table, self._source, self._deviations = table, source, deviations
        self.best = float(deviations.max())

    def candidates(self, limit: int) -> list[Candidate]:
        database, wanted = self._source
        rows = self._table.rows[np.argsort(-self._deviations, kind="stable")]
        if wanted != Filter():
            rows = rows[np.isin(rows, database.rows(wanted))]
        found = first(database, list(dict.fromkeys(rows.tolist())), max(_CANDIDATES, limit))
        return [one for one in found if not wanted.lines or self.of(one.passage)[1] in wanted.lines]

    def of(self, passage: Passage) -> tuple[float, int]:
        if (span := self._table.spans.get(passage.meaning_key)) is None:
            return -np.inf, passage.start
        best = span.start + int(self._deviations[span].argmax())
        return float(self._deviations[best]), passage.start + int(self._table.lines[best])
