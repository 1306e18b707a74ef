"""Literal and regex search: every matching line, in the order of the files."""

from __future__ import annotations

import heapq
import time
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from msgspec.structs import replace

from ..language.patterns import LinePattern, too_slow
from ..passages import Passage
from ..results.snippets import Snippet, line_snippets
from ..storage.search_index import Source

_PATIENCE_SECONDS = 10


def matching_lines(
    sources: Sequence[Source], pattern: LinePattern, limit: int, context: int
) -> tuple[list[tuple[Passage, list[Snippet]]], int]:
    """The first `limit` matches, by passage, and the count of all."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    first = []
    total = 0
    for passage in heapq.merge(*map(_whole_passages, sources), key=attrgetter("path")):
        matches = []
        for row, column in enumerate(pattern(passage.text)):
            if column is not None and (total := total + 1) <= limit:
                matches.append((row, column))
            if time.monotonic() > deadline:
                raise too_slow()
        if matches:
            first.append((passage, line_snippets(passage, matches, context)))
    return first, total


def _whole_passages(source: Source) -> Iterator[Passage]:
    """With the pieces of a long text joined again, since a cut can fall inside a line."""
    passages = (passage for passage in source.database.passages(source.wanted) if passage.kind != "struck")
    for _, group in groupby(passages, attrgetter("path", "line")):
        pieces = list(group)
        whole = replace(pieces[0], text="".join(piece.text for piece in pieces))
        if lines := source.wanted.lines:
            start = max(whole.start, lines.start)
            kept = whole.text.split("\n")[start - whole.start : lines.stop - whole.start]
            whole = replace(whole, start=start, text="\n".join(kept))
        yield whole
